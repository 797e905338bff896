#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/x64/baseline/arithmetic.hpp>
#include <vmkit/compiler/x64/baseline/branches.hpp>
#include <vmkit/compiler/x64/baseline/calls.hpp>
#include <vmkit/compiler/x64/baseline/returns.hpp>
#include <vmkit/compiler/x64/baseline/type_checks.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>

namespace vmkit::compiler::x64::one_pass {

/// The baseline compiler's `code::machine`: six families of primitives, none of which knows another.
struct machine : arithmetic, objects, type_checks, branches, calls, returns {
    register_cache& registers;
    exit_table& exits;

    template <class T>
    typed<T> read(code::in<T> source) const {
        return registers.read(source);
    }

    template <class T>
    flow write(code::out<T> result, const typed<T>& written) {
        return registers.write(result, written);
    }

    template <class T>
    static typed<T> constant(T number) {
        return typed_constant(number);
    }

    flow perform_in_runtime() { return exits.perform_in_runtime(); }
};

/// Owns the parts that emit one method, and emits what lies between its instructions for `baseline::driver`.
class emitter {
public:
    emitter(const compilation& job, address_range buffer, const scope_cursor& position, call_inliner& inlining)
        : code_{buffer},
          scope_{position},
          around_{job.around},
          stack_limit_{stack_limit_for(job.root)},
          counters_{code_, scope_, registers_, exits_, job.counts ? &method_record::of(job.root) : nullptr},
          machine_{{code_, registers_, exits_},
                   {code_, around_, registers_, exits_},
                   {code_, around_, registers_, exits_, probes_},
                   {code_, scope_, registers_, exits_, counters_, joins_, stack_limit_},
                   {code_, scope_, around_, registers_, exits_, probes_, counters_, inlining},
                   {code_, scope_, registers_, joins_},
                   registers_,
                   exits_} {}

    machine& primitives() { return machine_; }

    void begin_method() {
        code_.push(rbp);
        code_.mov(rbp, rsp);
        code_.push(rax);
        address_stack_bottom(rcx);
        code_.cmp(rcx, qword[code_.of_thread(stack_limit_)]);
        code_.jb(to_interpreter_, near);
        counters_.count_call(to_interpreter_);
        code_.mov(rsp, rcx);
        if (!scope_->running.is_static()) registers_.state.bindings.push_back(receiver());
    }

    machine_code finish_method() {
        joins_.emit_pending_jump();
        code_.L(to_interpreter_);
        code_.jmp(exits_.stub(&stub_table::interpret_pushed));
        std::vector<loop_entry> loops = emit_loop_entries();
        probes_.emit_further_probes();
        exits_.emit_ways_out();
        const int bottom = static_cast<int>(sizeof(value)) * (lowest_slot_ - static_cast<int>(machine_.longest_call()));
        for (const std::size_t offset : bottom_operands_) code_.rewrite(offset, bottom, sizeof(bottom));
        return {code_.bytes(), std::move(loops)};
    }

    void enter_scope() {
        joins_.enter_scope();
        lowest_slot_ = std::min(lowest_slot_, scope_->lowest_register());
    }

    void leave_scope() { joins_.leave_scope(); }

    /// Returns whether any path reaches it.
    bool begin_instruction() {
        meet_jumps(*scope_);
        if (!joins_.is_reachable()) return false;
        exits_.begin_instruction();
        registers_.release_registers();
        counters_.count_arrival();
        return true;
    }

    void end_instruction() {
        if (joins_.is_reachable()) registers_.prune(registers_.state, scope_->index + 1);
    }

    /// The interpreter runs it, and in time has the method compiled again.
    void leave_out_instruction() { machine_.leave(exit_kind::new_path); }

    void require_initializer_of(const java_class& awaited) {
        code_.cmp(qword[code_.absolute(&awaited.linkage->initializer)], Reg64{thread_register});
        code_.jne(exits_.exit_to_interpreter(exit_kind::new_path), near);
    }

    void begin_inlined_call(const code::call_site& site, const scope& callee) {
        machine_.open_call(site, callee);
        machine_.enter_call(site);
    }

    flow end_inlined_call() {
        const auto [site, after, merges] = machine_.close_call();
        if (!after.is_reached) return flow::moved;
        joins_.place_join(after);
        return merges ? machine_.take_result(site.result(), site.returns_reference) : flow::next;
    }

private:
    static binding receiver() { return {.slot = code::argument_register(0), .known = {.is_non_null = true}}; }

    /// The frame's size is known only at the end.
    void address_stack_bottom(const Reg64& to) {
        code_.lea(to, ptr[rbp - page_size]);
        bottom_operands_.push_back(code_.getSize() - sizeof(std::int32_t));
    }

    void meet_jumps(const scope& walked) {
        const bool is_open = walked.shape.arriving[walked.index].is_open;
        if (!is_open && !joins_.has_join_at(walked.index)) return;
        if (joins_.is_reachable()) joins_.go_to(walked.index);
        join& here = joins_.join_at(walked.index);
        joins_.place_join(here);
        if (!is_open) return;
        registers_.state = {};
        if (walked.shape.keeps_receiver) registers_.state.bindings.push_back(receiver());
        if (code::instruction_at<code::header>(walked.pc).opcode() == code::opcode_of<code::op::loop>) {
            loops_.emplace_back(walked.pc, &here.label);
        }
    }

    std::vector<loop_entry> emit_loop_entries() {
        std::vector<loop_entry> entries;
        for (const auto& [pc, label] : loops_) {
            entries.push_back({pc, static_cast<std::uint32_t>(code_.getSize())});
            address_stack_bottom(rsp);
            code_.jmp(*label, near);
        }
        return entries;
    }

    assembler code_;
    const scope_cursor& scope_;
    const environment& around_;
    stack_limit_member stack_limit_;
    register_cache registers_{code_, scope_};
    exit_table exits_{code_, scope_, around_, registers_};
    cache_probes probes_{code_, exits_};
    join_table joins_{code_, scope_, registers_};
    profile_counters counters_;
    machine machine_;

    Label to_interpreter_;
    int lowest_slot_ = 0;
    std::vector<std::size_t> bottom_operands_;
    std::vector<std::pair<code::code_pointer, const Label*>> loops_;
};

}  // namespace vmkit::compiler::x64::one_pass
