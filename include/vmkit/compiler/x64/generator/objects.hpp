#pragma once

#include <algorithm>

#include <vmkit/compiler/x64/generator/heap_paths.hpp>
#include <vmkit/compiler/x64/generator/site_emitter.hpp>
#include <vmkit/compiler/x64/object_headers.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>

/// Memory, allocation and locks. Whatever depends on the collector comes from its recorded fast paths.
namespace vmkit::compiler::x64::generator::objects {

inline void load_reference(value_assembler& out, operand_view now) {
    const heap_paths& heap = out.target.heap;
    if (!now.node().may_be_weak || !heap.has_weak_barrier()) {
        emit_heap_path(out, now, heap.load_reference, {now.memory()}, now.whole_result());
    } else if (now.node().is(op::load_field)) {
        emit_heap_path(out, now, heap.load_referent, {now.memory()}, now.whole_result());
    } else {
        const Reg64 holder = now.whole(now.selected().memory.base);
        emit_heap_path(out, now, heap.load_any_reference, {now.memory(), holder}, now.whole_result());
    }
}

inline void load_value(value_assembler& out, operand_view now) {
    switch (now.node().stored) {
    case ir::storage::int8: return out.movsx(now.result(), byte[out.memory_of(now)]);
    case ir::storage::int16: return out.movsx(now.result(), word[now.memory()]);
    case ir::storage::uint16: return out.movzx(now.result(), word[now.memory()]);
    case ir::storage::reference: return load_reference(out, now);
    default: return out.load(now.result_number(), out.memory_of(now), is_wide(now.node()));
    }
}

/// Of the first operand.
inline void store_primitive(value_assembler& out, operand_view now, const RegExp& to, int bits) {
    const Xbyak::Address target = Xbyak::AddressFrame{static_cast<std::uint32_t>(bits)}[to];
    if (now.has_immediate(0)) {
        const int unused_bits = std::max(32 - bits, 0);
        out.mov(target,
                static_cast<std::int32_t>(static_cast<std::uint32_t>(now.immediate(0)) << unused_bits) >> unused_bits);
    } else if (is_vector(now.argument(0).number)) {
        bits == 64 ? out.movsd(target, now.floating(0)) : out.movss(target, now.floating(0));
    } else {
        out.mov(target, now.whole(0).changeBit(bits));
    }
}

inline void store_value(value_assembler& out, operand_view now) {
    switch (now.node().stored) {
    case ir::storage::int8: return store_primitive(out, now, now.memory(), 8);
    case ir::storage::int16:
    case ir::storage::uint16: return store_primitive(out, now, now.memory(), 16);
    case ir::storage::int32:
    case ir::storage::float32: return store_primitive(out, now, now.memory(), 32);
    case ir::storage::reference: break;
    default: return store_primitive(out, now, now.memory(), 64);
    }
    const word_value stored = now.has_immediate(0) ? word_value{std::uint64_t{0}} : word_value{now.whole(0)};
    emit_heap_path(out, now, out.target.heap.store_reference,
                   {now.whole(now.selected().memory.base), now.memory(), stored});
}

inline void compare_exchange(value_assembler& out, operand_view now) {
    out.load(register_name::RAX, now.argument(0));
    out.lock();
    out.cmpxchg(ptr[now.memory()], now.sized(1));
}

inline void test_initializer(value_assembler& out, operand_view now) {
    out.cmp(qword[out.absolute(&now.node().subject->linkage->initializer)], Reg64{thread_register});
    out.sete(now.result().cvt8());
    out.movzx(now.result(), now.result().cvt8());
}

inline void allocate(value_assembler& out, site_emitter& sites, operand_view now, const word_value& size,
                     label resume) {
    const object_shape* const shape = now.node().subject;
    emit_heap_path(out, now, out.target.heap.allocate,
                   {size, address_of(shape), std::uint64_t{now.node().allocation_site}}, now.whole_result(),
                   sites.slow_path(now, resume));
    out.mov(class_word(out, out.target.heap.layout, now.whole_result()), now.node().subject->self.bits());
}

inline void allocate_instance(value_assembler& out, site_emitter& sites, operand_view now) {
    const label done = out.new_label();
    allocate(out, sites, now, std::uint64_t{now.node().subject->instance_size}, done);
    out.place(done);
}

inline void allocate_array(value_assembler& out, site_emitter& sites, operand_view now) {
    const label done = out.new_label();
    const object_layout& layout = out.target.heap.layout;
    const unsigned element_shift = now.node().subject->element_shift;
    const Xbyak::Address length = dword[now.whole_result() + layout.length_offset];
    if (now.has_immediate(0)) {
        allocate(out, sites, now, layout.array_size(static_cast<std::uint32_t>(now.immediate(0)), element_shift), done);
        out.mov(length, now.immediate(0));
    } else {
        const Reg64 size = now.temporary();
        out.lea(size, ptr[now.whole(0) * (1 << element_shift) + layout.elements_offset + (object_alignment - 1)]);
        out.and_(size, -static_cast<int>(object_alignment));
        allocate(out, sites, now, size, done);
        out.mov(length, now.sized(0));
    }
    out.place(done);
}

inline void box(value_assembler& out, site_emitter& sites, operand_view now) {
    const label done = out.new_label();
    if (now.selected().operands.size() > 1) {
        constexpr int cached_negatives = 128;
        const object_layout& layout = out.target.heap.layout;
        const label uncached = out.new_label();
        const Reg index = now.temporary().changeBit(now.sized(0).getBit());
        out.lea(index, ptr[now.whole(0) + cached_negatives]);
        out.cmp(index, static_cast<std::uint32_t>(now.node().input(2).origin().number));
        out.jump(when::not_below, uncached);
        out.load(now.result_number(), now.argument(1));
        const RegExp element =
            now.whole_result() + now.temporary() * static_cast<int>(layout.reference_size) + layout.elements_offset;
        emit_heap_path(out, now, out.target.heap.load_reference, {element}, now.whole_result());
        out.jump(done);
        out.place(uncached);
    }
    allocate_instance(out, sites, now);
    // What a narrow field leaves of four bytes is padding.
    store_primitive(out, now, now.whole_result() + static_cast<std::size_t>(now.node().number),
                    bits_of(*now.argument(0).value));
    out.place(done);
}

inline void change_lock(value_assembler& out, site_emitter& sites, operand_view now) {
    const lock_paths& locks = out.target.heap.locks;
    const lock_path& path = now.node().is(op::lock) ? locks.enter : locks.exit;
    const auto emit = [&](const word_program& program, label give_up) {
        heap_path_branches branches{out, give_up};
        const std::uint32_t scratch = now.selected().temporaries | now.selected().clobbered;
        emit_lock_path(out, out.target.stubs, program, now.whole(0), nullptr, scratch, &branches);
    };
    const label nested = out.new_label();
    const label done = out.new_label();
    const label slow = sites.slow_path(now, done);
    emit(path.outermost, nested);
    out.place(done);
    out.out_of_line(nested, [&] {
        emit(path.nested, slow);
        out.jump(done);
    });
}

}  // namespace vmkit::compiler::x64::generator::objects
