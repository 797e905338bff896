#pragma once

#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/handshake.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/fibonacci_hash.hpp>

namespace vmkit {

VMKIT_DECL thread_registry::list_scope::list_scope(thread_registry& registry) : registry_{registry} {
    thread* const self = thread::current();
    if (self != nullptr && self->state.load(std::memory_order_relaxed) == thread_state::running) {
        const safe_scope safe{*self};
        registry.turn_.lock();
    } else {
        registry.turn_.lock();
    }
}

VMKIT_DECL void thread_registry::add(thread& added) {
    const list_scope held{*this};
    added.control->list_index = static_cast<std::uint32_t>(threads_.size());
    threads_.push_back(&added);
    vm_.heap->attach(added);
    close_to_new_thread(added);
}

VMKIT_DECL void thread_registry::remove(thread& removed) {
    while (removed.critical_depth != 0) critical.leave(removed);
    while (removed.pin_depth != 0) critical.unpin(removed);
    const list_scope held{*this};
    run_handshakes(removed);
    vm_.heap->detach(removed);
    bytes_allocated_by_ended_ += removed.allocated_bytes;
    const std::uint32_t index = removed.control->list_index;
    threads_[index] = threads_.back();
    threads_[index]->control->list_index = index;
    threads_.pop_back();
    removed.control->owner.store(nullptr);
    become_safe(removed);
}

VMKIT_DECL void thread_registry::for_each(function_ref<void(thread&)> visit) const {
    for (thread* const attached : threads_) visit(*attached);
}

VMKIT_DECL thread_control& thread_registry::take_control(thread& owner) {
    const std::lock_guard guard{controls_mutex_};
    thread_control* control = unused_controls_;
    if (control != nullptr) {
        unused_controls_ = control->next_unused;
    } else {
        control = &controls_.emplace_back();
    }
    control->permit.try_take();
    control->blocked_count = 0;
    control->waited_count = 0;
    control->hash_state = ++threads_made_ * golden_multiplier;
    control->cpu_clock.store(0);
    control->owner.store(&owner);
    return *control;
}

VMKIT_DECL void thread_registry::give_back(thread_control& control) noexcept {
    const std::lock_guard guard{controls_mutex_};
    control.owner.store(nullptr);
    control.next_unused = unused_controls_;
    unused_controls_ = &control;
}

}  // namespace vmkit
