#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>

#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/continuations/registry.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/identity_hash_table.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/objects/world.hpp>
#include <vmkit/runtime/ports/embedder.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/ports/speculation.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit {

VMKIT_DECL void world::stop_the_world(mutator& self, function_ref<void()> collection) {
    thread& caller = static_cast<thread&>(self);
    if (caller.critical_depth != 0) return;
    vm_.threads->run_collection(caller, [&] {
        metaspace_before_ = vm_.classes->metaspace_usage();
        if (vm_.embedded != nullptr) vm_.embedded->before_collection(caller);
        collection();
        if (vm_.embedded != nullptr) vm_.embedded->after_collection();

        const auto uptime = std::chrono::steady_clock::now() - vm_.started;
        soft_clock_ = std::chrono::duration_cast<std::chrono::milliseconds>(uptime).count();
        vm_.jdk->set_soft_reference_clock(soft_clock_);
    });
    if (has_pending_references()) references_cleared_.signal();
}

VMKIT_DECL void world::without_pins(mutator& self, function_ref<void()> action) {
    thread& caller = static_cast<thread&>(self);
    if (caller.pin_depth != 0 || caller.critical_depth != 0 || vm_.threads->is_stopped()) return;
    const critical_sections::pins_barred barred{vm_.threads->critical, caller};
    action();
}

VMKIT_DECL bool world::has_pins() const { return vm_.threads->critical.has_pins(); }

VMKIT_DECL void world::note_collection(const collection_record& finished) {
    note_moved_locks(vm_);
    vm_.code->reclaim_code();
    const memory_usage metaspace = vm_.classes->metaspace_usage();
    history.add({finished, std::exchange(metaspace_before_, metaspace), metaspace});
    events::announce(vm_, [&] {
        events::collection event{.number = finished.cycle_number,
                                 .is_whole = finished.is_whole,
                                 .cause = finished.cause,
                                 .time = {finished.started, finished.ended},
                                 .promoted = finished.promoted,
                                 .ages = finished.ages};
        for (const memory_usage& pool : finished.before) event.used_before += pool.used;
        for (const memory_usage& pool : finished.after) {
            event.used_after += pool.used;
            event.committed += pool.committed;
        }
        return event;
    });
}

VMKIT_DECL void world::for_each_mutator(function_ref<void(mutator&)> visit) {
    vm_.threads->for_each([&](thread& stopped) { visit(stopped); });
}

VMKIT_DECL void world::visit_roots(root_scope scope, address_range young, root_visitor visit) {
    vm_.continuations->visit_roots(scope, young, visit);  // First, since what code is kept depends on it.
    vm_.classes->visit_roots(scope, young, visit);
    if (speculation* const code = vm_.code->speculating) code->visit_roots(scope, young, visit);
    const auto visit_if_set = [&](root_cell& cell) {
        if (cell != nullptr) visit(cell);
    };
    vm_.threads->for_each([&](thread& stopped) {
        visit_if_set(stopped.java_thread);
        visit_if_set(stopped.exception);
        visit_if_set(stopped.async_exception);
        visit_if_set(stopped.awaited_lock);
        stopped.held_locks.visit_roots(visit);
        for (const rooted* root = stopped.newest_root; root != nullptr; root = root->older) visit_if_set(root->cell);
        stopped.handles->visit(visit);
        visit_frame_roots(stopped, visit);
    });
    visit_if_set(pending_);
    vm_.globals->strong.visit(visit);
    if (vm_.embedded != nullptr) vm_.embedded->visit_roots(visit);
    vm_.jdk->visit_roots(visit);
}

VMKIT_DECL bool world::visit_reached_metadata(survivor_lookup survivor, root_visitor visit) {
    if (vm_.classes->visit_reached_metadata(survivor, visit)) return true;
    return vm_.code->speculating != nullptr && vm_.code->speculating->visit_reached_code(visit);
}

VMKIT_DECL void world::note_reached_owner(const object_shape& shape) {
    vm_.classes->note_reached(*static_cast<const java_class&>(shape).owner);
}

VMKIT_DECL void world::note_live_holder(const object* holder) {
    class_owner* const owner = vm_.jdk->owner_held_by(holder);
    if (owner != nullptr && !owner->is_permanent() && !owner->reached_flag()->exchange(true)) {
        vm_.classes->note_reached(*owner);
    }
}

VMKIT_DECL void world::unload_unreached_metadata() {
    if (speculation* const code = vm_.code->speculating) code->drop_unreached_code();
    vm_.classes->unload_unreached_metadata();
    vm_.continuations->locks.forget();
}

VMKIT_DECL void world::revive_for_destructors(const trace_in_progress& trace) {
    if (vm_.embedded != nullptr) vm_.embedded->revive_for_destructors(trace);
}

VMKIT_DECL void world::sweep_weak_roots(root_scope scope, address_range young, survivor_lookup survivor) {
    vm_.globals->weak.visit([&](root_cell& cell) { cell = survivor(cell); });
    if (vm_.embedded != nullptr) vm_.embedded->sweep_weak_roots(survivor);
    vm_.hashes->sweep(scope, young, survivor);
    vm_.jdk->sweep_weak_roots(scope, young, survivor);
}

VMKIT_DECL reference_fields world::reference_layout() const { return vm_.jdk->reference_layout(); }

VMKIT_DECL std::string world::name_of(const object_shape& shape) const {
    return static_cast<const java_class&>(shape).external_name();
}

VMKIT_DECL bool world::has_pending_references() { return std::atomic_ref{pending_}.load() != nullptr; }

VMKIT_DECL object* world::take_pending_references() { return std::atomic_ref{pending_}.exchange(nullptr); }

VMKIT_DECL void world::await_pending_references(thread& self) {
    while (!has_pending_references()) {
        const safe_scope safe{self};
        references_cleared_.wait();
    }
}

}  // namespace vmkit
