#pragma once

#include <vmkit/code/fusion/fuser.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/interpreter/engine.hpp>
#include <vmkit/interpreter/exit_reason.hpp>
#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/interpreter/warm_up.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit::interpreter {

/// One stay in the interpreter. Each function deals with the thread's top frame, and either runs handlers until they
/// exit again or decides on a departure.
class engine::activity {
public:
    activity(engine& owner, thread& self) : owner_{owner}, self_{self} {}

    void arrive(arrival how, value returned) {
        if (how == arrival::called || how == arrival::threw) {
            self_.last_exit.reason = how == arrival::called ? exit_reason::method_entry : exit_reason::thrown;
            if (how == arrival::called) count(call_weight);
            return;
        }
        if (how == arrival::continued && is_cancelling()) forget_used_handlers(self_, top());
        code::code_pointer next = pc();
        if (how == arrival::resumed) {
            const code::reg result = code::instruction_at<code::reg>(next);
            if (result != code::no_register) top().slot(result) = returned;
            next += sizeof(result);
        }
        run_from(next);
    }

    departure serve_exits() {
        while (true) {
            // These two are all that happens between calls in a mix of compiled and interpreted code.
            if (self_.last_exit.reason == exit_reason::returned) {
                return departure::of(departure::action::return_from, top(), self_.last_exit.first);
            }
            if (self_.last_exit.reason == exit_reason::calls_machine_code) {
                if (!must_interpret()) return departure::of(departure::action::call, top());
                self_.last_exit.reason = exit_reason::method_entry;
            }
            if (self_.suspending == &top()) {
                self_.last_exit = {};
                return departure::of(departure::action::suspend, top());
            }
            set_top_frame(self_, top());
            try {
                if (const address entry = serve_exit()) return departure::of(departure::action::jump, top(), entry);
            } catch (...) {
                make_exception_pending(self_);
                self_.last_exit.reason = exit_reason::thrown;
            }
        }
    }

private:
    frame& top() const { return *self_.top_frame; }
    method& running() const { return *top().position().running; }
    code::code_pointer pc() const { return top().position().pc; }

    void run_from(code::code_pointer next) { run_as(next, code::instruction_at<code::header>(next).load()); }
    void run_as(code::code_pointer next, std::uint16_t opcode) { owner_.loop_(next, &top(), self_, opcode); }

    /// Returns where machine code takes over, or 0.
    address serve_exit() {
        const exit_note note = self_.last_exit;
        switch (note.reason) {
        case exit_reason::method_entry: enter_method(); break;
        case exit_reason::back_edge: return take_back_edge();
        case exit_reason::unresolved: run_as(pc(), resolve()); break;
        case exit_reason::in_runtime: run_from(perform_instruction(self_, top())); break;
        case exit_reason::type_miss:
            cache_subtype_check(self_, *pointer_at<java_class>(note.first), *pointer_at<java_class>(note.second));
            run_from(pc());
            break;
        case exit_reason::selector_miss:
            select(*pointer_at<java_class>(note.first), at_low_address<interface_selector>(note.second));
            run_from(pc());
            break;
        case exit_reason::thrown: catch_or_return(); break;
        default: self_.exception = exception_for_exit(self_); catch_or_return();
        }
        return 0;
    }

    void count(std::int32_t weight) {
        std::atomic<std::int32_t>& countdown = running().countdown;
        countdown.store(countdown.load(std::memory_order_relaxed) - weight, std::memory_order_relaxed);
    }

    bool is_cancelling() const { return self_.is_cancelling.load(std::memory_order_relaxed); }
    bool must_interpret() const { return is_cancelling() && vmkit::must_interpret(self_, running()); }

    /// A handler that exits for a poll skips its count. During a cancellation they all do, so the counting is done
    /// here.
    void poll(std::int32_t weight) {
        if (!is_poll_requested(self_)) return;
        poll_safepoint(self_);
        if (!is_cancelling()) return;
        cancellation_point(self_);
        if (!is_hot()) count(weight);
    }

    std::uint16_t resolve() {
        const cancellation_shield shield{self_};
        return resolve_instruction(self_, top());
    }

    bool is_hot() const { return running().countdown.load(std::memory_order_relaxed) < 0; }
    bool is_compiled() const { return running().is_compiled.load(std::memory_order_acquire); }

    void fuse_if_warm() {
        const std::int32_t left = running().countdown.load(std::memory_order_relaxed);
        if (left >= 0 || owner_.fuser == nullptr || is_compiled()) return;
        code::body& body = *running().body;
        const std::int32_t withheld = owner_.first_countdown - warm_up_countdown;
        if (withheld <= 0 || body.is_fused.load(std::memory_order_acquire)) return;
        running().countdown.store(left + withheld, std::memory_order_relaxed);
        if (!body.is_fused.exchange(true)) owner_.fuser->fuse_method(body);
    }

    void enter_method() {
        poll(call_weight);
        method& entered = running();
        if (entered.frame_size.load(std::memory_order_acquire) == method::untranslated) prepare_method(self_, entered);
        // Machine code that inlines calls needs more stack than this; short of it, the method is interpreted.
        const address room = address_of(&top()) - entered.frame_size.load(std::memory_order_relaxed);
        if (room < self_.true_stack_limit) throw_object(self_, self_.vm.jdk->stack_overflow_error(self_));
        fuse_if_warm();
        if (is_hot() || is_compiled()) owner_.note_hot(self_, entered);
        if (is_compiled() && !must_interpret() && room - inlining_stack_allowance >= self_.true_stack_limit) {
            self_.last_exit.reason = exit_reason::calls_machine_code;
        } else {
            run_from(entered.start);
        }
    }

    address take_back_edge() {
        poll(1);
        fuse_if_warm();
        if (is_hot() && !must_interpret()) {
            if (const address entry = owner_.note_hot_loop(self_, running(), pc())) return entry;
        }
        run_from(pc() + sizeof(code::op::loop));
        return 0;
    }

    void select(java_class& receiver, interface_selector& selector) {
        select_method(self_, receiver, {call_target::dispatch::by_selector, selector.resolved, &selector});
    }

    void catch_or_return() {
        if (unwind(self_)) {
            run_from(pc());
        } else {
            self_.last_exit = {exit_reason::returned};
        }
    }

    engine& owner_;
    thread& self_;
};

VMKIT_DECL departure engine::interpret(thread& self, frame& top, arrival how, value returned) noexcept {
    self.top_frame = &top;
    activity stay{*this, self};
    stay.arrive(how, returned);
    return stay.serve_exits();
}

VMKIT_DECL value engine::run(thread& self, frame& callee) {
    callee.return_address = address_of(this);  // Anything but zero: the interpreter did not make this call.
    return value::from_bits(interpret(self, callee, arrival::called, {}).operand);
}

VMKIT_DECL value engine::resume(thread& self, frame& top, value result, machine_position /*where*/) {
    return value::from_bits(interpret(self, top, finish_builtin(self, top, result), {}).operand);
}

VMKIT_DECL arrival engine::finish_builtin(const thread& self, frame& top, value result) {
    if (self.exception != nullptr) return arrival::threw;
    low_ptr<std::byte>& pc = top.position().pc;
    const auto& called = code::instruction_at<code::op::call_builtin<code::any>>(pc);
    top.slot(called.result.slot) = result;
    pc = pc + code::size_of(called);
    return arrival::continued;
}

VMKIT_DECL void engine::note_hot(thread&, method& hot) {
    hot.countdown.store(std::numeric_limits<std::int32_t>::max(), std::memory_order_relaxed);
}

VMKIT_DECL address engine::note_hot_loop(thread& self, method& hot, code::code_pointer /*loop*/) {
    note_hot(self, hot);
    return 0;
}

}  // namespace vmkit::interpreter
