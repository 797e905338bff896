#pragma once

#include <array>
#include <span>

#include <vmkit/code/arithmetic.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/x64/generator/move_resolver.hpp>
#include <vmkit/compiler/x64/generator/site_emitter.hpp>
#include <vmkit/compiler/x64/vector_loop.hpp>

/// Calls of Java and of C, and the other instructions that take many operands at once.
namespace vmkit::compiler::x64::generator::calls {

inline void call_method(value_assembler& out, site_emitter& sites, operand_view now) {
    const std::span<const operand> arguments = now.selected().operands.subspan(1);
    const auto place_of = [&](const operand& passed) { return rsp + sizeof(value) * (&passed - arguments.data()); };
    for (const operand& each : arguments) {
        if (each.is_register()) out.store(place_of(each), each);
    }
    out.load(register_name::RAX, now.argument(0));
    for (const operand& each : arguments) {
        if (each.is_register()) continue;
        if (is_immediate(*each.value) && each.value->signed_value() >= 0) {
            out.store(place_of(each), each);
        } else {
            out.load(register_name::RCX, each);
            out.mov(qword[place_of(each)], rcx);
        }
    }
    sites.store_site(now);
    out.call(ptr[out.metadata(rax, &method::entry)]);
    if (now.selected().has_result) out.copy(now.result_number(), register_name::RAX, true);
}

inline void take_exception(value_assembler& out, operand_view now) {
    if (now.selected().has_result) out.load(now.result_number(), out.of_thread(&thread::exception), true);
    out.mov(qword[out.of_thread(&thread::exception)], 0);
}

inline void raise(value_assembler& out, site_emitter& sites, operand_view now) {
    out.mov(qword[out.of_thread(&thread::exception)], now.whole(0));
    sites.deoptimize(now);
}

inline void pass_to_c(move_resolver& moves, operand_view now, std::size_t next_general) {
    static constexpr register_number general_arguments[] = {register_name::RDI, register_name::RSI, register_name::RDX,
                                                            register_name::RCX, register_name::R8,  register_name::R9};
    constexpr std::size_t vector_arguments = 8;
    std::array<regalloc::transfer, std::size(general_arguments) + vector_arguments> passed;
    std::size_t count = 0;
    std::size_t next_vector = 0;
    for (const operand& each : now.selected().operands) {
        if (is_floating(*each.value) ? next_vector == vector_arguments : next_general == std::size(general_arguments)) {
            throw abandoned{"a leaf function has more arguments than C passes in registers"};
        }
        const auto to = is_floating(*each.value) ? regalloc::first_vector_register + next_vector++
                                                 : general_arguments[next_general++];
        passed[count++] = {{each.value, static_cast<register_number>(to)}, each};
    }
    moves.emit_at_once(std::span{passed}.first(count));
}

/// C leaves what it likes in the upper half of a 32-bit result.
inline void call_c(value_assembler& out, operand_view now, address function) {
    out.mov(rsp, qword[out.of_thread(&thread::native_stack_pointer)]);
    out.mov(rax, function);
    out.call(rax);
    out.reset_stack_pointer();
    if (!now.selected().has_result || is_wide(now.node())) return;
    if (!is_floating(now.node())) return out.mov(eax, eax);
    out.movd(eax, xmm0);
    out.movd(xmm0, eax);
}

inline void call_leaf(value_assembler& out, move_resolver& moves, operand_view now) {
    pass_to_c(moves, now, 1);
    out.mov(rdi, Reg64{thread_register});
    call_c(out, now, address_of(now.node().leaf().function));
}

inline void float_remainder(value_assembler& out, move_resolver& moves, operand_view now) {
    pass_to_c(moves, now, 0);
    using code::arithmetic::remainder;
    call_c(out, now,
           is_wide(now.node()) ? address_of(&remainder::apply<double>) : address_of(&remainder::apply<float>));
}

inline void vector_loop(value_assembler& out, operand_view now) {
    ir::list<int> numbers{&out.program.graph.arena()};
    const auto add_number = [&](register_number each) { numbers.push_back(each % regalloc::first_vector_register); };
    for (const operand& each : now.selected().operands) add_number(each.number);
    regalloc::for_each_register(now.selected().temporaries, add_number);
    const std::span<const int> all{numbers};
    const std::size_t inputs = now.selected().operands.size();
    emit_vector_loop(out, now.node(),
                     {all.first(inputs), now.result_number(), all.subspan(inputs, now.selected().general_temporaries),
                      all.last(now.selected().vector_temporaries)});
}

}  // namespace vmkit::compiler::x64::generator::calls
