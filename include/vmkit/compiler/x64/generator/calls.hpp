#pragma once

#include <vmkit/code/arithmetic.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/x64/generator/conditions.hpp>
#include <vmkit/compiler/x64/vector_loop.hpp>

namespace vmkit::compiler::x64::generator {

/// The eighth layer: calls of Java and of C.
class calls : public conditions {
public:
    using conditions::conditions;

protected:
    void call_method() {
        const std::span<const operand> arguments = now_->operands.subspan(1);
        const auto place_of = [&](const operand& passed) { return rsp + sizeof(value) * (&passed - arguments.data()); };
        for (const operand& each : arguments) {
            if (each.is_register()) store(place_of(each), each);
        }
        load(register_name::RAX, argument(0));
        for (const operand& each : arguments) {
            if (each.is_register()) continue;
            if (is_immediate(*each.value) && each.value->signed_value() >= 0) {
                store(place_of(each), each);
            } else {
                load(register_name::RCX, each);
                mov(qword[place_of(each)], rcx);
            }
        }
        store_site();
        call(ptr[member(rax, &method::entry)]);
        if (now_->has_result) copy(now_->result, register_name::RAX, true);
    }

    void take_exception() {
        if (now_->has_result) load(now_->result, of_thread(&thread::exception), true);
        mov(qword[of_thread(&thread::exception)], 0);
    }

    void raise() {
        mov(qword[of_thread(&thread::exception)], whole(0));
        leave_for_interpreter();
    }

    void call_leaf() {
        pass_to_c(1);
        mov(rdi, Reg64{thread_register});
        call_c(address_of(node().leaf().function));
    }

    void float_remainder() {
        pass_to_c(0);
        using code::arithmetic::remainder;
        call_c(is_wide(node()) ? address_of(&remainder::apply<double>) : address_of(&remainder::apply<float>));
    }

    void vector_loop() {
        ir::list<int> numbers{&code_.graph.arena()};
        const auto add_number = [&](register_number each) {
            numbers.push_back(each % allocation::first_vector_register);
        };
        for (const operand& each : now_->operands) add_number(each.number);
        allocation::for_each_register(now_->temporaries, add_number);
        const std::span<const int> all{numbers};
        const std::size_t inputs = now_->operands.size();
        emit_vector_loop(*this, node(),
                         {all.first(inputs), now_->result, all.subspan(inputs, now_->general_temporaries),
                          all.last(now_->vector_temporaries)});
    }

    void reset_stack_pointer() { lea(rsp, ptr[rbp - frame_size_]); }

    /// From the frame pointer to the stack pointer.
    std::uint32_t frame_size_ = 0;

private:
    void pass_to_c(std::size_t next_general) {
        static constexpr register_number general_arguments[] = {register_name::RDI, register_name::RSI,
                                                                register_name::RDX, register_name::RCX,
                                                                register_name::R8,  register_name::R9};
        constexpr std::size_t vector_arguments = 8;
        std::array<allocation::transfer, std::size(general_arguments) + vector_arguments> passed;
        std::size_t count = 0;
        std::size_t next_vector = 0;
        for (const operand& each : now_->operands) {
            if (is_floating(*each.value) ? next_vector == vector_arguments
                                         : next_general == std::size(general_arguments)) {
                throw abandoned{"a leaf function has more arguments than C passes in registers"};
            }
            const auto to = is_floating(*each.value) ? allocation::first_vector_register + next_vector++
                                                     : general_arguments[next_general++];
            passed[count++] = {{each.value, static_cast<register_number>(to)}, each};
        }
        emit_transfers_at_once(std::span{passed}.first(count));
    }

    /// C leaves what it likes in the upper half of a 32-bit result.
    void call_c(address function) {
        mov(rsp, qword[of_thread(&thread::native_stack_pointer)]);
        mov(rax, function);
        call(rax);
        reset_stack_pointer();
        if (!now_->has_result || is_wide(node())) return;
        if (!is_floating(node())) return mov(eax, eax);
        movd(eax, xmm0);
        movd(xmm0, eax);
    }
};

}  // namespace vmkit::compiler::x64::generator
