#pragma once

#include <vmkit/code/body.hpp>
#include <vmkit/compiler/regalloc/block_layout.hpp>
#include <vmkit/compiler/regalloc/checker.hpp>
#include <vmkit/compiler/x64/code_generator.hpp>
#include <vmkit/compiler/x64/generator/emitter.hpp>
#include <vmkit/compiler/x64/generator/selection.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::x64 {

namespace generator {

/// Emits each path once, with its most demanding operands, to see what it takes.
inline heap_path_needs measure_heap_paths(assembler& code, const code_target& target) {
    struct no_branches final : word_branches {
        void give_up_unless(word_program::comparison) override {}
        void begin_if(word_program::comparison) override {}
        void end_if() override {}
    } branches;
    constexpr std::uint32_t r8_to_r14 = 0x7F00;
    const auto needs = [&](const word_program& path, std::initializer_list<word_value> parameters,
                           std::optional<Reg64> result) {
        const std::uint32_t used =
            emit_word_program(code, target.stubs, {path, parameters, result, nullptr, r8_to_r14, &branches});
        code.setSize(0);
        return static_cast<std::uint8_t>(std::popcount(used));
    };
    const heap_paths& heap = target.heap;
    const word_value slot{rax + rcx + 8};
    constexpr std::uint64_t null = 0;
    constexpr std::uint64_t known_size = 16;
    constexpr std::uint64_t wide = std::uint64_t{1} << 40;
    heap_path_needs all{
        needs(heap.load_reference, {slot}, rax),
        std::max(needs(heap.store_reference, {rax, slot, rdx}, {}), needs(heap.store_reference, {rax, slot, null}, {})),
        std::max(needs(heap.allocate, {rdx, wide, wide}, rax), needs(heap.allocate, {known_size, wide, wide}, rax))};
    if (heap.has_weak_barrier()) {
        all.weak_load =
            std::max(needs(heap.load_referent, {slot}, rax), needs(heap.load_any_reference, {slot, rax}, rax));
    }
    for (const lock_path* const path : {&heap.locks.enter, &heap.locks.exit}) {
        for (const word_program* const program : {&path->outermost, &path->nested}) {
            const std::uint32_t used = emit_lock_path(code, target.stubs, *program, rdx, nullptr,
                                                      r8_to_r14 | only(register_name::RAX), &branches);
            code.setSize(0);
            all.lock = std::max(all.lock, static_cast<std::uint8_t>(std::popcount(used & r8_to_r14)));
        }
    }
    return all;
}

}  // namespace generator

VMKIT_DECL machine_code generate_code(ir::graph& source, const code_target& target,
                                      const regalloc::allocation_rule& allocator) {
    regalloc::program code{source};
    generator::value_assembler out{code, target};
    generator::selection{code, target, generator::measure_heap_paths(out, target)}.run();
    // A frame that is taken over at a loop still has the interpreter's registers in it.
    const auto slots_taken = static_cast<std::int32_t>(target.loop != nullptr ? target.frame_size / sizeof(value) : 0);
    const std::int32_t first_slot = std::min(-slots_taken, frame::position_slot) - 1;
    regalloc::allocate_and_check(code, {generator::usable_registers, generator::kept_by_c, first_slot}, allocator);
    regalloc::lay_out_blocks(code);
    return generator::emitter{out}.run();
}

VMKIT_DECL machine_code generate_code(ir::graph& source, const regalloc::allocation_rule& allocator) {
    const compilation& job = source.job();
    return generate_code(source,
                         {job.around.heap, job.around.stubs, job.around.cpu, job.root.body->frame_size, job.loop,
                          stack_limit_for(job.root)},
                         allocator);
}

}  // namespace vmkit::compiler::x64
