#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include <vmkit/runtime/threads/thread.hpp>

/// Who waits for which lock, and who holds which. Nothing here collects.
namespace vmkit::jdk::management {

struct awaited_lock {
    /// The object that a thread is entering, waiting on or parked for; null if there is none.
    object* target = nullptr;
    /// The java.lang.Thread, if it is another one, that holds it.
    object* owner = nullptr;
    bool is_monitor = false;
};

/// Which thread holds each monitor. It reads every thread's locks when it is first asked. The list of threads is held.
class monitor_owners {
public:
    explicit monitor_owners(runtime& vm) : vm_{vm} {}

    /// Null if it is free.
    thread* of(const object* target);

private:
    runtime& vm_;
    std::optional<std::unordered_map<const object*, thread*>> owners_;
};

/// The list of threads is held. Unless the world is stopped too, the answer may be out of date at once.
awaited_lock lock_awaited_by(thread& self, thread& asked, monitor_owners& owners);

/// The threads that wait for each other's locks, each cycle in the order of its waiting. The world is stopped.
std::vector<thread*> threads_in_cycles(thread& self, bool monitors_only);

/// Local handles of the caller's, by the thread that holds the locks. The world is stopped.
using held_locks = std::unordered_map<const thread*, std::vector<root_cell*>>;

held_locks find_held_monitors(thread& self, std::span<thread* const> holders);
/// The locks of java.util.concurrent that a thread can own. Only they say who does, so this visits the whole heap.
held_locks find_held_synchronizers(thread& self);

}  // namespace vmkit::jdk::management
