#pragma once

#include <algorithm>
#include <atomic>

#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/management/locks.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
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

VMKIT_DECL thread* monitor_owners::of(const object* target) {
    if (!owners_) {
        owners_.emplace();
        vm_.threads->for_each([&](thread& holder) {
            for_each_held_lock(holder, [&](const object* held) { owners_->emplace(held, &holder); });
        });
    }
    const auto found = owners_->find(target);
    return found != owners_->end() ? found->second : nullptr;
}

VMKIT_DECL awaited_lock lock_awaited_by(thread& self, thread& asked, monitor_owners& owners) {
    if (object* const awaited = std::atomic_ref{asked.awaited_lock}.load(std::memory_order_acquire)) {
        thread* const owner = owners.of(awaited);
        return {awaited, owner != nullptr && owner != &asked ? observe_java_thread(*owner) : nullptr, true};
    }
    const object* const java_thread = observe_java_thread(asked);
    const auto status = static_cast<thread_status>(status_field(self, java_thread).load());
    if (status != thread_status::parked && status != thread_status::timed_parked) return {};
    object* const blocker = load_reference(self, java_thread, field_named(thread_class(self), "parkBlocker").offset);
    return {blocker, synchronizer_owner(self, ownable_synchronizer_class(self), blocker), false};
}

VMKIT_DECL held_locks find_held_monitors(thread& self, std::span<thread* const> holders) {
    held_locks held;
    for (thread* const holder : holders) {
        if (holder == nullptr || held.contains(holder)) continue;
        std::vector<root_cell*>& locks = held[holder];
        for_each_held_lock(*holder, [&](object* target) { locks.push_back(self.handles->add(target)); });
        std::ranges::reverse(locks);
    }
    return held;
}

VMKIT_DECL held_locks find_held_synchronizers(thread& self) {
    const java_class* const ownable = ownable_synchronizer_class(self);
    held_locks held;
    for_each_reachable_object(self, [&](object* reached) {
        if (const thread* const owner = thread_of_object(self, synchronizer_owner(self, ownable, reached))) {
            held[owner].push_back(self.handles->add(reached));
        }
    });
    return held;
}

}  // namespace vmkit::jdk::management
