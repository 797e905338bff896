#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include <vmkit/interpreter/engine.hpp>
#include <vmkit/interpreter/initialization_barrier.hpp>
#include <vmkit/jit/baseline/calls.hpp>
#include <vmkit/runtime/classes/class_linkage.hpp>

namespace vmkit::jit::one_pass {

/// The baseline compiler's `code::machine`. This last layer walks a method, and the methods that it inlines.
class machine final : public calls {
public:
    using calls::calls;

    compiler::machine_code compile(const method& hot, bool counts) {
        if (counts) counted_ = &compiler::method_record::of(hot);
        stack_limit_ = stack_limit_for(hot);
        const survey shape{hot};
        scope root{hot, shape};
        Label to_interpreter;
        push(rbp);
        mov(rbp, rsp);
        push(rax);
        address_stack_bottom(rcx);
        cmp(rcx, qword[of_thread(stack_limit_)]);
        jb(to_interpreter, T_NEAR);
        count_call(to_interpreter);
        mov(rsp, rcx);
        if (!hot.is_static()) state_.bindings.push_back(receiver());
        lowest_allowed_ = root.lowest_slot() - static_cast<int>(inlining_slots);
        walk(root);

        emit_pending_jump();
        L(to_interpreter);
        jmp(stub(&compiler::stub_table::interpret_pushed));
        std::vector<compiler::loop_entry> loops = emit_loop_entries();
        emit_further_probes();
        emit_ways_out();
        const int bottom = static_cast<int>(sizeof(value)) * (lowest_slot_ - static_cast<int>(longest_call_));
        for (const std::size_t offset : bottom_operands_) rewrite(offset, bottom, sizeof(bottom));
        return {bytes(), std::move(loops)};
    }

    flow return_from(code::in<code::any> source) { return return_value(read(source)); }
    flow return_from() { return return_value(std::nullopt); }

private:
    /// The rest of the allowance is for the arguments of a call.
    static constexpr std::size_t inlining_slots = interpreter::inlining_stack_allowance / sizeof(value) - 256;
    static constexpr unsigned deepest_inlining = 8;
    /// Bytes of register code, most of which may never have run.
    static constexpr std::uint32_t largest_inlined_body = 640;
    /// A callee this light is smaller than a call. Heavier ones are inlined while the method's budget lasts.
    static constexpr unsigned trivial_weight = 6;
    static constexpr unsigned heaviest_inlined = 24;
    static constexpr unsigned inlining_budget = 300;

    /// Where the returns of an inlined call go.
    struct continuation {
        const call_site& site;
        join& after;
        bool merges;
    };

    static binding receiver() { return {.slot = code::argument_register(0), .known = {.is_non_null = true}}; }

    /// The frame's size is known only at the end.
    void address_stack_bottom(const Reg64& to) {
        lea(to, ptr[rbp - page_size]);
        bottom_operands_.push_back(getSize() - sizeof(std::int32_t));
    }

    void walk(scope& walked) {
        std::vector<join*> joins(walked.shape.graph.size());
        scope* const outer = std::exchange(scope_, &walked);
        std::vector<join*>* const outer_joins = std::exchange(joins_by_index_, &joins);
        lowest_slot_ = std::min(lowest_slot_, walked.lowest_register());
        for (walked.index = 0; walked.index < joins.size(); ++walked.index) {
            walked.pc = walked.node().pc;
            meet_jumps(walked);
            if (is_reachable_) compile_instruction(walked);
        }
        scope_ = outer;
        joins_by_index_ = outer_joins;
    }

    void meet_jumps(const scope& walked) {
        const bool is_open = walked.shape.arriving[walked.index].is_open;
        if (!is_open && (*joins_by_index_)[walked.index] == nullptr) return;
        if (is_reachable_) go_to(walked.index);
        join& here = join_at(walked.index);
        place_join(here);
        if (!is_open) return;
        state_ = {};
        if (walked.shape.keeps_receiver) state_.bindings.push_back(receiver());
        if (code::instruction_at<code::header>(walked.pc).opcode() == code::opcode_of<code::op::loop>) {
            loops_.emplace_back(walked.pc, &here.label);
        }
    }

    void compile_instruction(const scope& walked) {
        begin_instruction();
        count_arrival();
        if (!code::instruction_at<code::header>(walked.pc).has_operands()) {
            leave(exit_kind::new_path);
            return;
        }
        const java_class* const awaited = interpreter::class_awaited_at(around_.vm, walked.pc);
        if (awaited != nullptr && !awaited->is_initialized()) {
            cmp(qword[absolute(&awaited->linkage->initializer)], Reg64{compiler::x64::thread_register});
            jne(exit_to_interpreter(exit_kind::new_path), T_NEAR);
        }
        code::visit_instruction(walked.pc, [this](const auto& instruction) { return instruction.execute(*this); });
        if (is_reachable_) prune(state_, walked.index + 1);
    }

    std::vector<compiler::loop_entry> emit_loop_entries() {
        std::vector<compiler::loop_entry> entries;
        for (const auto& [pc, label] : loops_) {
            entries.push_back({pc, static_cast<std::uint32_t>(getSize())});
            address_stack_bottom(rsp);
            jmp(*label, T_NEAR);
        }
        return entries;
    }

    const survey& survey_of(const method& callee) { return surveys_.try_emplace(&callee, callee).first->second; }

    bool would_inline(const call_site& site, const method& callee) override {
        if (callee.frame_size.load(std::memory_order_acquire) == method::untranslated) return false;
        if (callee.body->size > largest_inlined_body || scope_->depth == deepest_inlining) return false;
        const int lowest = scope_->base + site.callee_frame - static_cast<int>(callee.body->frame_size / sizeof(value));
        if (lowest < lowest_allowed_ || !compiler::may_inline(around_.vm, callee)) return false;
        for (const scope* active = scope_; active != nullptr; active = active->caller) {
            if (&active->running == &callee) return false;
        }
        const survey& shape = survey_of(callee);
        if (shape.has_loops) return false;
        const unsigned weight = shape.weight();
        return weight <= trivial_weight || (weight + 2 * scope_->depth <= heaviest_inlined && spent_ < inlining_budget);
    }

    flow inline_call(const call_site& site, const method& callee) override {
        scope inlined{callee, survey_of(callee), scope_, scope_->base + site.callee_frame, scope_->depth + 1};
        spent_ += inlined.shape.weight();
        pass_arguments(site, inlined);
        enter_call(site);

        const continuation returning{site, new_join(), inlined.shape.returns > 1};
        const continuation* const outer = std::exchange(continuation_, &returning);
        walk(inlined);
        continuation_ = outer;
        if (!returning.after.is_reached) return flow::moved;
        place_join(returning.after);
        return returning.merges ? take_result(site.result(), site.returns_reference) : flow::next;
    }

    void pass_arguments(const call_site& site, const scope& callee) {
        unsigned index = 0;
        const auto pass = [&](basic_type type) {
            const operand argument = read(site.arguments()[index]);
            release_registers();
            if (location_of(argument).where == residence::memory) gpr(argument);
            assign(callee, code::argument_register(index++), argument, type == basic_type::reference);
        };
        if (!callee.running.is_static()) pass(basic_type::reference);
        for (const std::string_view type : classfile::parameters{callee.running.descriptor()}) {
            pass(classfile::basic_type_of(type));
        }
    }

    [[gnu::noinline]] flow return_value(const std::optional<operand>& result) {
        if (scope_->caller == nullptr) {
            if (result) copy_to(rax, *result);
            Xbyak::CodeGenerator::leave();
            ret();
            return end_of_path();
        }
        const auto& [site, after, merges] = *continuation_;
        if (result && site.result() != code::no_register) {
            if (merges) {
                copy_to(rax, *result);
            } else {
                if (location_of(*result).where == residence::memory) gpr(*result);
                assign(*scope_->caller, site.result(), *result, site.returns_reference);
            }
        }
        state_.erase_if([this](const binding& each) { return each.slot <= scope_->highest_slot(); });
        state_.frames_built = std::min(state_.frames_built, scope_->depth - 1);
        arrive(after, state_, merges);
        continue_at(after);
        return flow::moved;
    }

    std::unordered_map<const method*, survey> surveys_;
    const continuation* continuation_ = nullptr;
    unsigned spent_ = 0;
    int lowest_slot_ = 0;
    int lowest_allowed_ = 0;
    std::vector<std::size_t> bottom_operands_;
    std::vector<std::pair<code::code_pointer, const Label*>> loops_;
};

}  // namespace vmkit::jit::one_pass
