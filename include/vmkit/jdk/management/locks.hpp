#pragma once

#include <unordered_map>
#include <vector>

#include <vmkit/runtime/thread.hpp>

/// Who waits for which lock, and who holds which. The world is stopped, and nothing here collects.
namespace vmkit::jdk::management {

struct awaited_lock {
    /// The object that a thread is entering, waiting on or parked for; null if there is none.
    object* target = nullptr;
    /// The java.lang.Thread, if it is another one, that holds it.
    object* owner = nullptr;
    bool is_monitor = false;
};

awaited_lock lock_awaited_by(thread& self, thread& stopped);

/// The threads that wait for each other's locks, each cycle in the order of its waiting.
std::vector<thread*> threads_in_cycles(thread& self, bool monitors_only);

/// Local handles of the caller's.
struct held_locks {
    std::vector<root_cell*> monitors;
    /// Those of java.util.concurrent that a thread can own.
    std::vector<root_cell*> synchronizers;
};

/// Only the locked objects themselves say who holds them, so this visits every reachable object.
std::unordered_map<const thread*, held_locks> find_held_locks(thread& self);

}  // namespace vmkit::jdk::management
