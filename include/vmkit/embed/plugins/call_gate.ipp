#pragma once

#include <chrono>
#include <memory>
#include <thread>

#include <vmkit/embed/errors.hpp>
#include <vmkit/embed/plugins/belongings.hpp>
#include <vmkit/embed/plugins/call_gate.hpp>
#include <vmkit/embed/plugins/reload_wait.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit::embed::plugins {

/// Runs `wait(until)` with the thread safe, and comes back soon enough to notice a limit.
inline void wait_a_while(thread& self, const auto& wait) {
    throw_if_cancelled(self);
    const safe_scope safe{self};
    wait(deadline_after(std::chrono::milliseconds{10}));
}

VMKIT_DECL call_gate::call_gate(thread& self, const root& running_loader)
    : token_{self, allocate_instance(self, *self.vm.core.object_class)}, running_loader_{running_loader} {}

VMKIT_DECL call_gate::pass::pass(thread& self, call_gate& gate)
    : rooted{self, gate.admit(self)},
      gate_{gate},
      is_late_{gate.is_closed_.load() != 0},
      shield_depth_{self.shield_depth} {}

VMKIT_DECL call_gate::pass::cancellation::cancellation(thread& caller, unsigned shield_depth)
    : limit{caller, shield_depth}, left_behind_at{deadline_after(std::chrono::seconds{1})} {
    limit.cancel(cancellation_cause::timeout);
}

VMKIT_DECL call_gate::pass::~pass() {
    if (gate_.is_closed_.load() != 0 && !gate_.is_among(older)) gate_.call_ended_.signal();
}

VMKIT_DECL call_gate::turn::turn(thread& self, call_gate& gate) : gate_{gate} {
    const auto has_it = [&](const thread& other) { return gate.has_turn(other); };
    const reload_wait waiting{self, has_it};
    waiting.refuse_deadlock();
    for (const thread* none = nullptr; !gate.keeper_.compare_exchange_strong(none, &self); none = nullptr) {
        wait_a_while(self, [](deadline until) { std::this_thread::sleep_until(until); });
    }
}

VMKIT_DECL call_gate::turn::~turn() {
    gate_.open();
    gate_.keeper_.store(nullptr);
}

VMKIT_DECL bool call_gate::is_among(const rooted* newest) const {
    for (const rooted* each = newest; each != nullptr; each = each->older) {
        if (each->get() == token_.get()) return true;
    }
    return false;
}

VMKIT_DECL object* call_gate::admit(thread& self) {
    if (is_closed_.load() == 0) [[likely]] {
        return token_.get();
    }
    const deadline held_too_long = deadline_after(std::chrono::seconds{1});
    while (is_closed_.load() != 0 && !may_be_waited_for(self, held_too_long)) {
        wait_a_while(self, [this](deadline until) { futex::wait(is_closed_, 1, until); });
    }
    return token_.get();
}

/// Whether it could be a deadlock to hold the thread back.
VMKIT_DECL bool call_gate::may_be_waited_for(thread& self, deadline held_too_long) const {
    if (has_turn(self) || reload_wait::is_awaited(self)) return true;
    // A thread in the plug-in's code may be working for a running call. But if such threads always passed, busy ones
    // would keep the gate from ever being idle.
    if (!has_early_calls_.load() && !has_passed(held_too_long)) return false;
    return running_loader_ && belongings{self, running_loader_.get()}.has_frame_on(self);
}

VMKIT_DECL void call_gate::for_each_pass(const runtime& vm, function_ref<void(thread&, pass&)> visit) const {
    vm.threads->for_each([&](thread& caller) {
        for (rooted* each = caller.newest_root; each != nullptr; each = each->older) {
            if (each->get() == token_.get()) visit(caller, *static_cast<pass*>(each));
        }
    });
}

VMKIT_DECL bool call_gate::find_calls(const runtime& vm, bool cancel_them) {
    bool has_found = false;
    has_early_calls_.store(false);
    for_each_pass(vm, [&](thread& caller, pass& running) {
        if (cancel_them && !running.cancellation_) {
            running.cancellation_ = std::make_unique<pass::cancellation>(caller, running.shield_depth_);
        }
        if (running.cancellation_ && has_passed(running.cancellation_->left_behind_at)) return;
        has_found = true;
        if (!running.is_late_) has_early_calls_.store(true);
    });
    return has_found;
}

VMKIT_DECL void call_gate::keep_for_calls(const runtime& vm, const std::shared_ptr<const void>& kept) const {
    for_each_pass(vm, [&](thread&, pass& left_behind) { left_behind.cancellation_->kept_alive.push_back(kept); });
}

VMKIT_DECL void call_gate::when_idle(thread& self, deadline cancel_at, function_ref<void()> action) {
    const auto is_calling = [this](const thread& other) { return is_passed(other); };
    const reload_wait waiting{self, is_calling};
    waiting.refuse_deadlock();
    is_closed_.store(1);
    for (bool is_worth_a_look = true;;) {
        bool is_idle = false;
        const bool is_overdue = has_passed(cancel_at);
        if (is_worth_a_look || is_overdue) {
            stop_the_world(self, [&] {
                is_idle = !find_calls(self.vm, is_overdue);
                if (is_idle) action();
            });
        }
        if (is_idle) return;
        wait_a_while(self, [&](deadline until) { is_worth_a_look = call_ended_.wait(until); });
    }
}

VMKIT_DECL void call_gate::open() {
    if (is_closed_.exchange(0) != 0) futex::wake_all(is_closed_);
}

}  // namespace vmkit::embed::plugins
