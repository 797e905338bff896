#pragma once

#include <vmkit/compiler/x64/generator/floats.hpp>
#include <vmkit/compiler/x64/generator/site_emitter.hpp>
#include <vmkit/compiler/x64/object_headers.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>

/// Comparisons, type tests, and look-ups in a class's `type_cache`.
namespace vmkit::compiler::x64::generator::conditions {

/// Called as a barrier is, with every register kept, so the answer goes into the thread.
inline void answer_subtype_check(mutator& caller, address low_type, address low_wanted) noexcept {
    thread& self = static_cast<thread&>(caller);
    auto& asked = at_low_address<java_class>(low_type);
    auto& wanted = at_low_address<java_class>(low_wanted);
    try {
        self.last_exit.first = cache_subtype_check(self, asked, wanted);
    } catch (const std::exception&) {
        // There is no memory to remember it in.
        self.last_exit.first = asked.is_subtype_of(wanted);
    }
}

inline when ask_of_floats(value_assembler& out, operand_view now, label no) {
    const bool wide = is_wide(now.node().input(0));
    out.with(now, now.argument(1), wide ? 64 : 32,
             [&](const Operand& right) { floats::compare(out, now.floating(0), right, wide); });
    if (now.node().question != ir::condition::equal)
        return now.node().question == ir::condition::less ? when::above : when::not_below;
    out.jump(when::parity, no);
    return when::equal;
}

inline when ask_of_integers(value_assembler& out, operand_view now) {
    const int bits = bits_of(now.node().input(0));
    if (now.selected().form == instruction::variant::disjoint_bits) {
        now.has_immediate(1) ? out.test(now.sized(0), static_cast<std::uint32_t>(now.immediate(1)))
                             : out.test(now.sized(0), now.sized(1));
    } else if (now.selected().form == instruction::variant::byte_in_memory) {
        out.cmp(byte[out.memory_of(now)], static_cast<std::uint32_t>(now.immediate(1)));
    } else if (!now.has_immediate(1)) {
        out.with(now, now.argument(1), bits, [&](const Operand& right) { out.cmp(now.sized(0), right); });
    } else if (now.immediate(1) == 0 && now.argument(0).is_register()) {
        out.test(now.sized(0), now.sized(0));
    } else {
        out.with(now, now.argument(0), bits,
                 [&](const Operand& left) { out.cmp(left, static_cast<std::uint32_t>(now.immediate(1))); });
    }
    const bool is_swapped = now.selected().form == instruction::variant::swapped;
    switch (now.node().question) {
    case ir::condition::less: return is_swapped ? when::greater : when::less;
    case ir::condition::less_or_equal: return is_swapped ? when::not_less : when::not_greater;
    case ir::condition::below: return is_swapped ? when::above : when::below;
    default: return when::equal;
    }
}

inline void skip_if_null(value_assembler& out, operand_view now, label target) {
    if (now.node().input(0).facts.is_non_null || now.argument(0).value->is(op::object_constant)) return;
    out.test(now.whole(0), now.whole(0));
    out.jump(when::equal, target);
}

inline when ask_class(value_assembler& out, operand_view now, const java_class& expected) {
    const object_layout& layout = out.target.heap.layout;
    compare_class(out, layout, now.whole(0), &expected, layout.packs_class() ? now.temporary() : now.whole(0));
    return when::equal;
}

inline when ask_vtable(value_assembler& out, operand_view now, const method& expected) {
    load_class(out, out.target.heap.layout, now.temporary(), now.whole(0));
    out.cmp(dword[out.low(now.temporary() + sizeof(java_class) + sizeof(low_ptr<method>) * expected.vtable_index)],
            low_ptr{&expected}.bits());
    return when::equal;
}

inline void hash(value_assembler& out, const Reg32& to, std::uint32_t key) { out.mov(to, type_cache::hash(key)); }

inline void hash(value_assembler& out, const Reg32& to, const Reg32& key) {
    out.imul(to, key, static_cast<int>(type_cache::multiplier));
    out.shr(to, type_cache::shift);
}

/// Points `entry` at the key's entry in the cache of `type`. An entry that was empty may have another key by the
/// time it is looked at again, and is then passed over like any other.
void find_entry(value_assembler& out, const Reg64& entry, const Reg64& type, const auto& key,
                function_ref<void()> on_miss) {
    const RegExp cache = out.member(type, &java_class::cache);
    const RegExp found_key = out.member(entry, &type_cache::entry::key);
    const label again = out.new_label();
    const label differs = out.new_label();
    hash(out, entry.cvt32(), key);
    out.and_(entry.cvt32(), dword[out.metadata(cache, &type_cache::mask)]);
    out.add(entry.cvt32(), dword[out.metadata(cache, &type_cache::entries)]);
    out.place(again);
    out.cmp(dword[out.low(found_key)], key);
    out.jump(when::not_equal, differs);
    out.out_of_line(differs, [&] {
        out.cmp(dword[out.low(found_key)], 0);
        out.lea(entry, ptr[entry + sizeof(type_cache::entry)]);
        out.jump(when::not_equal, again);
        on_miss();
    });
}

/// Of the class in the first temporary.
when ask_cache(value_assembler& out, operand_view now, const auto& key) {
    const Reg64 entry = now.temporary(1);
    const label answered = out.new_label();
    find_entry(out, entry, now.temporary(), key, [&] {
        out.mov(entry.cvt32(), key);
        out.push(entry);
        out.push(now.temporary());
        out.mov(entry, address_of(&answer_subtype_check));
        out.push(entry);
        out.call(out.stub(&stub_table::call_barrier));
        out.cmp(dword[out.member(out.of_thread(&thread::last_exit), &exit_note::first)], 0);
        out.jump(answered);
    });
    out.cmp(dword[out.metadata(entry, &type_cache::entry::answer)], 0);
    out.place(answered);
    return when::not_equal;
}

inline when ask_subtype(value_assembler& out, operand_view now, const java_class& wanted, label yes) {
    if (has_no_subtypes(wanted)) return ask_class(out, now, wanted);
    load_class(out, out.target.heap.layout, now.temporary(), now.whole(0));
    if (wanted.is_in_display()) {
        out.cmp(dword[out.low(now.temporary() + wanted.check_offset)], wanted.self.bits());
        return when::equal;
    }
    // The cache does not say that a class is its own subtype.
    if (!wanted.is_interface()) {
        out.cmp(now.temporary().cvt32(), wanted.self.bits());
        out.jump(when::equal, yes);
    }
    return ask_cache(out, now, wanted.self.bits());
}

inline when ask_subtype(value_assembler& out, operand_view now, const Reg32& wanted, label yes) {
    const Reg64 type = now.temporary();
    const Reg64 check_offset = now.temporary(1);
    const label elsewhere = out.new_label();
    const label answered = out.new_label();
    load_class(out, out.target.heap.layout, type, now.whole(0));
    out.mov(check_offset.cvt32(), dword[out.metadata(wanted.cvt64(), &java_class::check_offset)]);
    out.cmp(dword[out.low(type + check_offset)], wanted);
    out.jump(when::not_equal, elsewhere);
    out.place(answered);
    out.out_of_line(elsewhere, [&] {
        out.jump(ask_cache(out, now, wanted), yes);
        out.test(wanted, wanted);
        out.jump(answered);
    });
    return when::equal;
}

inline when ask(value_assembler& out, operand_view now, label yes, label no) {
    switch (now.node().question) {
    case ir::condition::is_instance: skip_if_null(out, now, no); return ask_subtype(out, now, *now.node().subject, yes);
    case ir::condition::is_instance_or_null:
        skip_if_null(out, now, yes);
        return ask_subtype(out, now, *now.node().subject, yes);
    case ir::condition::has_class: return ask_class(out, now, *now.node().subject);
    case ir::condition::selects_method: return ask_vtable(out, now, *pointer_at<const method>(now.node().number));
    case ir::condition::fits_class:
        skip_if_null(out, now, yes);
        return ask_subtype(out, now, now.whole(1).cvt32(), yes);
    default: return is_floating(now.node().input(0)) ? ask_of_floats(out, now, no) : ask_of_integers(out, now);
    }
}

/// Jumps to one of the labels, or leaves flags that pass the returned test if the node's condition holds.
inline when evaluate(value_assembler& out, operand_view now, label holds, label fails) {
    return now.node().is_negated ? !ask(out, now, fails, holds) : ask(out, now, holds, fails);
}

inline bool may_jump_early(operand_view now) {
    const ir::condition question = now.node().question;
    return question > ir::condition::below || (question == ir::condition::equal && is_floating(now.node().input(0)));
}

inline void guard(value_assembler& out, site_emitter& sites, operand_view now) {
    const label fails = sites.deoptimization_exit(now);
    const label holds = out.new_label();
    out.jump(!evaluate(out, now, holds, fails), fails);
    if (may_jump_early(now)) out.place(holds);
}

inline void set_if(value_assembler& out, when passes, const Reg64& to) {
    if (to.getIdx() >= register_name::RSP) out.db(0x40 | to.getIdx() >> 3);
    out.db(0x0F);
    out.db(0x90 | static_cast<int>(passes));
    out.db(0xC0 | (to.getIdx() & 7));
}

inline void test_condition(value_assembler& out, operand_view now) {
    const label holds = out.new_label();
    const label fails = out.new_label();
    const when passes = evaluate(out, now, holds, fails);
    if (!may_jump_early(now)) {
        set_if(out, passes, now.whole_result());
        return out.movzx(now.result(), now.whole_result().cvt8());
    }
    const label done = out.new_label();
    out.jump(!passes, fails);
    out.place(holds);
    out.mov(now.result(), 1);
    out.jump(done);
    out.place(fails);
    out.xor_(now.result(), now.result());
    out.place(done);
}

/// To the result.
inline void move_if(value_assembler& out, operand_view now, when passes, register_number from) {
    const int to = now.result_number();
    const int prefix = (is_wide(now.node()) ? 8 : 0) | to >> 3 << 2 | from >> 3;
    if (prefix != 0) out.db(0x40 | prefix);
    out.db(0x0F);
    out.db(0x40 | static_cast<int>(passes));
    out.db(0xC0 | (to & 7) << 3 | (from & 7));
}

inline void select_value(value_assembler& out, operand_view now) {
    const label unused = out.new_label();
    const when passes = evaluate(out, now, unused, unused);
    if (now.argument(2).number == now.result_number()) return move_if(out, now, !passes, now.argument(3).number);
    out.copy(now.result_number(), now.argument(3).number, is_wide(now.node()));
    move_if(out, now, passes, now.argument(2).number);
}

inline void select_method(value_assembler& out, site_emitter& sites, operand_view now) {
    const label leaves = sites.deoptimization_exit(now);
    const auto selector = static_cast<std::uint32_t>(now.node().number);
    load_class(out, out.target.heap.layout, now.temporary(), now.whole(0));
    find_entry(out, now.whole_result(), now.temporary(), selector, [&] { out.jump(leaves); });
    out.mov(now.result(), dword[out.metadata(now.whole_result(), &type_cache::entry::answer)]);
}

}  // namespace vmkit::compiler::x64::generator::conditions
