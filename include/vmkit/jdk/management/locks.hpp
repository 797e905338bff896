#pragma once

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

/// The list of threads is held. Unless the world is stopped too, the answer may be out of date at once.
awaited_lock lock_awaited_by(thread& self, thread& asked);

/// The threads that wait for each other's locks, each cycle in the order of its waiting. The world is stopped.
std::vector<thread*> threads_in_cycles(thread& self, bool monitors_only);

/// Local handles of the caller's, by the thread that holds the locks. The world is stopped.
using held_locks = std::unordered_map<const thread*, std::vector<root_cell*>>;

held_locks find_held_monitors(thread& self, std::span<thread* const> holders);
/// The locks of java.util.concurrent that a thread can own. Only they say who does, so this visits the whole heap.
held_locks find_held_synchronizers(thread& self);

}  // namespace vmkit::jdk::management
