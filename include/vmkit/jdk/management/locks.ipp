#pragma once

#include <vmkit/jdk/management/locks.hpp>
#include <vmkit/jdk/mirrors.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>
#include <vmkit/runtime/class_loading.hpp>
#include <vmkit/runtime/class_registry.hpp>
#include <vmkit/runtime/handles.hpp>
#include <vmkit/runtime/objects.hpp>
#include <vmkit/runtime/reachable_objects.hpp>
#include <vmkit/runtime/thread_registry.hpp>
#include <vmkit/runtime/threads/monitor_table.hpp>

namespace vmkit::jdk::management {

/// Null until the class is loaded, and until then it has no instances.
inline const java_class* ownable_synchronizer_class(const thread& self) {
    return find_loaded_class(self.vm.classes->boot_loader(), "java/util/concurrent/locks/AbstractOwnableSynchronizer");
}

inline object* synchronizer_owner(thread& self, const java_class* ownable, const object* candidate) {
    if (ownable == nullptr || !is_instance(candidate, *ownable)) return nullptr;
    return load_reference(self, candidate, field_named(*ownable, "exclusiveOwnerThread").offset);
}

VMKIT_DECL awaited_lock lock_awaited_by(thread& self, thread& stopped) {
    if (const monitor* const awaited = stopped.control->awaited) {
        const thread* const owner = self.vm.threads->with_lock_id(awaited->lock.owner());
        return {awaited->target, owner != nullptr && owner != &stopped ? owner->java_thread : nullptr, true};
    }
    const auto status = static_cast<thread_status>(status_field(self, stopped.java_thread).load());
    if (status != thread_status::parked && status != thread_status::timed_parked) return {};
    object* const blocker =
        load_reference(self, stopped.java_thread, field_named(thread_class(self), "parkBlocker").offset);
    return {blocker, synchronizer_owner(self, ownable_synchronizer_class(self), blocker), false};
}

VMKIT_DECL std::unordered_map<const thread*, held_locks> find_held_locks(thread& self) {
    const java_class* const ownable = ownable_synchronizer_class(self);
    std::unordered_map<const thread*, held_locks> held;
    for_each_reachable_object(self.vm, [&](object* reached) {
        if (const std::uint32_t lock_id = self.vm.monitors->owner_of(reached)) {
            held[self.vm.threads->with_lock_id(lock_id)].monitors.push_back(self.handles->add(reached));
        }
        if (const thread* const owner = thread_of_object(self, synchronizer_owner(self, ownable, reached))) {
            held[owner].synchronizers.push_back(self.handles->add(reached));
        }
    });
    return held;
}

}  // namespace vmkit::jdk::management
