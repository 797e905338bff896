#pragma once

#include <unordered_set>

#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/management/locks.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/locks/monitor_table.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/reachable_objects.hpp>
#include <vmkit/runtime/threads/java_thread.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit::jdk::management {

/// Null until the class is loaded, and until then it has no instances.
inline const java_class* ownable_synchronizer_class(const thread& self) {
    return find_loaded_class(self.vm.classes->boot_loader(), "java/util/concurrent/locks/AbstractOwnableSynchronizer");
}

inline object* synchronizer_owner(thread& self, const java_class* ownable, const object* candidate) {
    if (ownable == nullptr || !is_instance(candidate, *ownable)) return nullptr;
    return load_reference(self, candidate, field_named(*ownable, "exclusiveOwnerThread").offset);
}

VMKIT_DECL awaited_lock lock_awaited_by(thread& self, thread& asked) {
    if (const monitor* const awaited = asked.control->awaited) {
        thread* const owner = self.vm.threads->with_lock_id(awaited->lock.owner());
        return {awaited->target, owner != nullptr && owner != &asked ? observe_java_thread(*owner) : nullptr, true};
    }
    const object* const java_thread = observe_java_thread(asked);
    const auto status = static_cast<thread_status>(status_field(self, java_thread).load());
    if (status != thread_status::parked && status != thread_status::timed_parked) return {};
    object* const blocker = load_reference(self, java_thread, field_named(thread_class(self), "parkBlocker").offset);
    return {blocker, synchronizer_owner(self, ownable_synchronizer_class(self), blocker), false};
}

VMKIT_DECL held_locks find_held_monitors(thread& self, std::span<thread* const> holders) {
    held_locks held;
    std::unordered_set<object*> listed;
    const auto list = [&](object* candidate) {
        const thread* const owner = self.vm.threads->with_lock_id(self.vm.monitors->owner_of(candidate));
        if (owner != nullptr && listed.insert(candidate).second) held[owner].push_back(self.handles->add(candidate));
    };
    // A frame keeps each object that it has to unlock. A lock that JNI has entered may be in no frame.
    bool any_unscoped = false;
    for (thread* const holder : holders) {
        if (holder == nullptr) continue;
        visit_frame_roots(*holder, [&](object* referred) {
            if (referred != nullptr) list(referred);
        });
        any_unscoped |= holder->control->has_unscoped_locks;
    }
    if (any_unscoped) self.vm.monitors->visit_roots(list);
    return held;
}

VMKIT_DECL held_locks find_held_synchronizers(thread& self) {
    const java_class* const ownable = ownable_synchronizer_class(self);
    held_locks held;
    for_each_reachable_object(self.vm, [&](object* reached) {
        if (const thread* const owner = thread_of_object(self, synchronizer_owner(self, ownable, reached))) {
            held[owner].push_back(self.handles->add(reached));
        }
    });
    return held;
}

}  // namespace vmkit::jdk::management
