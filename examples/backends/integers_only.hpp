#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <string>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/compiler/exit_record.hpp>
#include <vmkit/compiler/x64/conventions.hpp>
#include <vmkit/jit/concept.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>

namespace example {

namespace code = vmkit::code;
namespace compiler = vmkit::compiler;

/// Turns register code into x86-64, one instruction at a time. Every value stays in the interpreter's frame, so the
/// code can leave for the interpreter anywhere, and does so for whatever is rare.
class integer_emitter : public compiler::x64::assembler {
public:
    integer_emitter(vmkit::address_range buffer, const compiler::compilation& job)
        : assembler{buffer},
          stubs_{job.around.stubs},
          stack_limit_{vmkit::stack_limit_for(job.root)},
          graph_{*job.root.body},
          labels_(graph_.size()) {}

    /// Throws `abandoned` at the first instruction that it does not know.
    compiler::machine_code emit_method() {
        Xbyak::Label has_room;
        push(rbp);
        mov(rbp, rsp);
        push(rax);
        lea(rcx, ptr[rbp - graph_.code().frame_size]);
        cmp(rcx, qword[of_thread(stack_limit_)]);
        jae(has_room);
        jmp(ptr[absolute(&stubs_.interpret_pushed)]);
        L(has_room);
        mov(rsp, rcx);

        for (std::uint32_t index = 0; index < graph_.size(); ++index) {
            pc_ = graph_[index].pc;
            L(labels_[index]);
            code::visit_instruction(pc_, [this](const auto& instruction) { emit(instruction); });
        }
        return {bytes(), {}};
    }

private:
    using int32 = code::int32;

    void emit(const auto& /*unknown*/) { throw compiler::abandoned{"it does more than compute with ints"}; }

    void emit(const code::op::constant<int32>& op) {
        mov(eax, op.number.get());
        write(op.result);
    }

    void emit(const code::op::move<int32>& op) {
        mov(eax, read(op.source));
        write(op.result);
    }

    template <class Operator>
    void emit(const code::op::binary<int32, Operator>& op) {
        mov(ecx, read(op.right));
        compute<Operator>(op.result, op.left);
    }

    template <class Operator>
    void emit(const code::op::binary_constant<int32, Operator>& op) {
        mov(ecx, op.right);
        compute<Operator>(op.result, op.left);
    }

    template <code::condition Test>
    void emit(const code::op::branch<int32, Test>& op) {
        mov(eax, read(op.left));
        cmp(eax, read(op.right));
        jump_if(Test, label_of(op.to));
    }

    template <code::condition Test>
    void emit(const code::op::branch_constant<int32, Test>& op) {
        cmp(read(op.left), op.right);
        jump_if(Test, label_of(op.to));
    }

    void emit(const code::op::jump& op) { jmp(label_of(op.to), T_NEAR); }

    /// A loop must poll, or a collection would wait for it to end.
    void emit(const code::op::loop& /*op*/) {
        Xbyak::Label goes_on;
        cmp(rbp, qword[of_thread(stack_limit_)]);
        jae(goes_on);
        exit(compiler::exit_kind::perform);
        L(goes_on);
    }

    void emit(const code::op::return_value& op) {
        mov(rax, qword[slot(op.source.slot)]);
        leave();
        ret();
    }

    /// The right operand is in ecx.
    template <class Operator>
    void compute(code::out<int32> result, code::in<int32> left) {
        namespace math = code::arithmetic;
        mov(eax, read(left));
        if constexpr (std::same_as<Operator, math::add>) add(eax, ecx);
        if constexpr (std::same_as<Operator, math::subtract>) sub(eax, ecx);
        if constexpr (std::same_as<Operator, math::multiply>) imul(eax, ecx);
        if constexpr (std::same_as<Operator, math::bit_and>) and_(eax, ecx);
        if constexpr (std::same_as<Operator, math::bit_or>) or_(eax, ecx);
        if constexpr (std::same_as<Operator, math::bit_xor>) xor_(eax, ecx);
        if constexpr (std::same_as<Operator, math::shift_left>) shl(eax, cl);
        if constexpr (std::same_as<Operator, math::shift_right>) sar(eax, cl);
        if constexpr (std::same_as<Operator, math::unsigned_shift_right>) shr(eax, cl);
        if constexpr (math::is_division<Operator>) divide();
        if constexpr (std::same_as<Operator, math::remainder>) mov(eax, edx);
        write(result);
    }

    /// The processor can trap on a divisor of 0 or -1, so the interpreter does those.
    void divide() {
        Xbyak::Label is_ordinary;
        lea(edx, ptr[rcx + 1]);
        cmp(edx, 1);
        ja(is_ordinary);
        exit(compiler::exit_kind::trap);
        L(is_ordinary);
        cdq();
        idiv(ecx);
    }

    void jump_if(code::condition test, const Xbyak::Label& target) {
        switch (test) {
        case code::condition::equal: return je(target, T_NEAR);
        case code::condition::not_equal: return jne(target, T_NEAR);
        case code::condition::less: return jl(target, T_NEAR);
        case code::condition::greater_or_equal: return jge(target, T_NEAR);
        case code::condition::greater: return jg(target, T_NEAR);
        case code::condition::less_or_equal: return jle(target, T_NEAR);
        }
    }

    void exit(compiler::exit_kind kind) {
        call(ptr[absolute(&stubs_.take_exit)]);
        emit_data(compiler::exit_record{kind, 0, 0, vmkit::low_ptr{pc_}.bits()});
    }

    Xbyak::Address read(code::in<int32> source) const { return dword[slot(source.slot)]; }
    /// From eax, whose upper half is zero, as a frame's ints are.
    void write(code::out<int32> result) { mov(qword[slot(result.slot)], rax); }
    const Xbyak::Label& label_of(code::destination to) const { return labels_[graph_.index_at(pc_ + to.offset)]; }

    const compiler::stub_table& stubs_;
    vmkit::stack_limit_member stack_limit_;
    const code::flow_graph graph_;
    std::deque<Xbyak::Label> labels_;
    code::code_pointer pc_ = nullptr;
};

/// A compiler for methods that only compute with ints and return a value. It declines the rest, which stay in the tier
/// below:
///
///     using my_vm = vmkit::vm<vmkit::jit::tiers<vmkit::jit::baseline, example::integers_only>>;
struct integers_only {
    using axis = vmkit::jit::axis;
    static std::string name() { return "example::integers_only"; }
    static constexpr bool compiles = true;
    static constexpr compiler::backend_traits traits{.speculates = false};

    class backend final : public compiler::backend {
    public:
        std::optional<compiler::machine_code> compile(compiler::compilation& job) override {
            if (job.loop != nullptr) return std::nullopt;
            // No instruction's machine code is more than eight times its size.
            const std::size_t size = 64 + 8 * std::size_t{job.root.body->size};
            const vmkit::address start = vmkit::address_of(job.arena.allocate(size));
            return integer_emitter{{start, start + size}, job}.emit_method();
        }
    };

    static std::unique_ptr<compiler::backend> make_backend(const compiler::environment& /*around*/) {
        return std::make_unique<backend>();
    }
};

}  // namespace example
