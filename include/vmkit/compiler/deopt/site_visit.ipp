#pragma once

#include <bit>

#include <vmkit/code/body.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/compiler/deopt/deopt_reasons.hpp>
#include <vmkit/compiler/deopt/deopt_stress.hpp>
#include <vmkit/compiler/deopt/site_visit.hpp>
#include <vmkit/compiler/profile/profile.hpp>
#include <vmkit/interpreter/deoptimization.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/site_format.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit::compiler {

namespace detail {

/// Keeps the references among the saved registers current. The collector finds those in slots by itself.
class rooted_registers {
public:
    rooted_registers(thread& self, saved_registers& registers, std::uint32_t mask)
        : handles_{*self.handles}, outer_{handles_.push_scope()}, registers_{registers}, mask_{mask} {
        for_each([this](int number) { cells_[number] = handles_.add(registers_[number].reference()); });
    }
    rooted_registers(const rooted_registers&) = delete;
    rooted_registers& operator=(const rooted_registers&) = delete;
    ~rooted_registers() {
        for_each([this](int number) { registers_[number] = *cells_[number]; });
        handles_.pop_scope(outer_);
    }

private:
    void for_each(auto visit) const {
        for (std::uint32_t rest = mask_; rest != 0; rest &= rest - 1) visit(std::countr_zero(rest));
    }

    local_handles& handles_;
    local_handles::mark outer_;
    saved_registers& registers_;
    std::uint32_t mask_;
    std::array<root_cell*, std::tuple_size_v<saved_registers>> cells_;
};

class site_visit {
public:
    site_visit(optimized_code& installed, thread& self, saved_registers& registers)
        : installed_{installed},
          self_{self},
          registers_{registers},
          frame_{*registers[saved_frame_pointer].as<frame*>()},
          site_{sites::site_of(frame_)} {
        self.top_frame = &frame_;
        self.java_stack_pointer = registers[saved_stack_pointer].bits();
    }

    site_outcome serve() {
        if (site_.what == sites::action::leave) {
            if (self_.exception != nullptr) return pass_exception();
            if (is_failed_speculation(site_.reason())) note_failed_speculation();
            if (site_.reason() == deopt_reason::exception && is_within_try()) installed_.note_catch(self_, frame_);
            return leave(arrival::continued, describe(site_.reason()));
        }
        if (site_.what == sites::action::poll && must_interpret(self_, *frame_.position().running)) {
            return leave(arrival::continued, "the call is being cancelled");
        }
        const std::uint32_t invalidations = installed_.invalidations();
        const std::uint32_t evictions = installed_.evictions();
        try {
            perform();
        } catch (...) {
            make_exception_pending(self_);
            return pass_exception();
        }
        // An allocation that was moved has an earlier instruction's state, and so the wrong handlers and trace. The
        // interpreter comes to it again, and fails in the right place.
        if (site_.what == sites::action::allocate && result_ == nullptr) {
            const site_outcome outcome = leave(arrival::continued, "an allocation failed");
            self_.repeats_refused_allocation = outcome.how == arrival::continued;
            return outcome;
        }
        const bool is_invalid = installed_.invalidations() != invalidations && installed_.is_invalid(where());
        if (is_invalid) return leave_after_performing("its code was invalidated");
        if (installed_.evictions() != evictions) return leave_after_performing("what it has loaded may be stale");
        if (installed_.stress() != nullptr && installed_.stress()->disturb_at_site(self_)) {
            return leave_after_performing("-XX:+StressDeopt");
        }
        if (site_.what == sites::action::allocate) registers_[result_register_] = result_;
        return {.goes_on = true};
    }

private:
    using arrival = interpreter::arrival;

    address where() const { return address_of(frame_.position().pc.get()); }

    bool is_within_try() const {
        for (sites::record next = site_.scope; next != nullptr;) {
            const sites::scope each = sites::scope::read(next, *frame_.position().running);
            const code::body& running = *each.running->body;
            for (const code::handler& candidate : running.handlers()) {
                if (candidate.catch_type_index != 0 && candidate.covers(running.origin_of(each.pc))) return true;
            }
            next = each.caller;
        }
        return false;
    }

    void note_failed_speculation() {
        const sites::scope innermost = sites::scope::read(site_.scope, *frame_.position().running);
        method_profile{*innermost.running}.note_failure(innermost.pc, site_.reason());
        installed_.count_failed_speculation(self_, where(), site_.reason());
    }

    void perform() {
        sites::reader in = site_.rest;
        in.for_each_slot([](int) {});
        const auto references = static_cast<std::uint32_t>(in.number());
        const sites::source_reader sources{frame_, registers_.data()};
        const bool locks = site_.what == sites::action::lock;
        object* const target =
            locks || site_.what == sites::action::unlock ? sources.read(in).found.reference() : nullptr;
        // Most of what the fast paths leave needs no waiting, and then nothing can move.
        if (target != nullptr && (locks ? try_enter_monitor(self_, target) : try_exit_monitor(self_, target))) return;

        const rooted_registers kept{self_, registers_, references};
        switch (site_.what) {
        case sites::action::lock: return enter_monitor(self_, target);
        case sites::action::unlock: return exit_monitor(self_, target);
        case sites::action::allocate: result_ = allocate(in, sources); return;
        default: return poll_safepoint(self_);
        }
    }

    object* allocate(sites::reader& in, const sites::source_reader& sources) {
        const java_class& type = in.pointee<java_class>();
        result_register_ = in.number();
        const std::size_t kind = in.number();
        const std::size_t dimensions = kind % sites::dimension_counts;
        const auto site = static_cast<allocation_site>(kind / sites::dimension_counts);
        if (dimensions == 0) return try_allocate_object(self_, type, type.instance_size, site);
        std::array<std::int32_t, 255> lengths;
        for (std::size_t i = 0; i < dimensions; ++i) lengths[i] = sources.read(in).found.as<std::int32_t>();
        if (dimensions == 1) return try_allocate_array(self_, type, lengths[0], site);
        return allocate_multi_array(self_, type, std::span{lengths}.first(dimensions), site);
    }

    site_outcome leave(arrival how, std::string_view reason) {
        return {.how = interpreter::deoptimize(self_, frame_, registers_.data(), reason) ? how : arrival::threw};
    }

    /// A poll or an allocation can simply happen again.
    site_outcome leave_after_performing(std::string_view reason) {
        const site_outcome outcome = leave(arrival::continued, reason);
        if (outcome.how == arrival::continued &&
            (site_.what == sites::action::lock || site_.what == sites::action::unlock)) {
            static_assert(sizeof(code::op::monitor_enter) == sizeof(code::op::monitor_exit));
            low_ptr<std::byte>& pc = self_.top_frame->position().pc;
            pc = pc + code::size_of(code::instruction_at<code::op::monitor_enter>(pc));
        }
        return outcome;
    }

    site_outcome pass_exception() {
        if (interpreter::may_catch(frame_, self_.exception)) {
            installed_.note_catch(self_, frame_);
            const rooted exception{self_, take_exception(self_)};
            if (interpreter::deoptimize(self_, frame_, registers_.data(), "it may catch an exception")) {
                self_.exception = exception;
            }
        } else {
            interpreter::discard_frame(self_, frame_);
        }
        return {.how = arrival::threw};
    }

    optimized_code& installed_;
    thread& self_;
    saved_registers& registers_;
    frame& frame_;
    const sites::site site_;
    std::size_t result_register_ = 0;
    object* result_ = nullptr;
};

}  // namespace detail

VMKIT_DECL site_outcome enter_site(optimized_code& installed, thread& self, saved_registers& registers) noexcept {
    return detail::site_visit{installed, self, registers}.serve();
}

VMKIT_DECL site_outcome leave_after_call(thread& self, frame& optimized, value returned) noexcept {
    const bool is_reference = sites::site_of(optimized).returns_reference();
    const rooted kept{self, is_reference ? returned.reference() : nullptr};
    const rooted thrown{self, take_exception(self)};
    if (!interpreter::deoptimize(self, optimized, nullptr, "its code was invalidated")) {
        return {.how = interpreter::arrival::threw};
    }
    self.exception = thrown;
    if (self.exception != nullptr) return {.how = interpreter::arrival::threw};
    return {is_reference ? value{kept.get()} : returned, interpreter::arrival::resumed};
}

}  // namespace vmkit::compiler
