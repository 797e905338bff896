#pragma once

#include <unordered_map>
#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/management/functions.hpp>
#include <vmkit/jdk/management/locks.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>

namespace vmkit::jdk::management {

/// The thread without which `stopped` cannot go on, or null.
inline thread* blocker_of(thread& self, thread& stopped, monitor_owners& owners, bool monitors_only) {
    const awaited_lock awaited = lock_awaited_by(self, stopped, owners);
    const auto status = static_cast<thread_status>(status_field(self, stopped.java_thread).load());
    const bool is_blocked = awaited.is_monitor ? status == thread_status::blocked : !monitors_only;
    return is_blocked ? thread_of_object(self, awaited.owner) : nullptr;
}

/// Each thread has at most one blocker, so a walk along them either ends, or joins an earlier walk, or meets itself.
VMKIT_DECL std::vector<thread*> threads_in_cycles(thread& self, bool monitors_only) {
    std::vector<thread*> deadlocked;
    monitor_owners owners{self.vm};
    std::unordered_map<thread*, thread*> reached_from;
    for (thread* const start : live_threads(self)) {
        if (reached_from.contains(start)) continue;
        thread* walker = start;
        while (walker != nullptr && reached_from.emplace(walker, start).second) {
            walker = blocker_of(self, *walker, owners, monitors_only);
        }
        if (walker == nullptr || reached_from[walker] != start) continue;

        thread* member = walker;
        do {
            deadlocked.push_back(member);
            member = blocker_of(self, *member, owners, monitors_only);
        } while (member != nullptr && member != walker);
    }
    return deadlocked;
}

VMKIT_DECL jobjectArray find_deadlocked_threads(JNIEnv* env, jboolean monitors_only) {
    return enter_vm<jobjectArray>(env, [&](thread& self) {
        object* found = nullptr;
        stop_the_world(self, [&] {
            const std::vector<thread*> deadlocked = threads_in_cycles(self, monitors_only);
            if (!deadlocked.empty()) found = thread_array(self, deadlocked);
        });
        return found;
    });
}

VMKIT_DECL jobjectArray find_monitor_deadlocked_threads(JNIEnv* env) { return find_deadlocked_threads(env, JNI_TRUE); }

}  // namespace vmkit::jdk::management
