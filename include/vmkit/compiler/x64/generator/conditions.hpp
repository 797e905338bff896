#pragma once

#include <vmkit/compiler/x64/generator/objects.hpp>
#include <vmkit/runtime/resolution.hpp>

namespace vmkit::compiler::x64::generator {

/// Called as a barrier is, with every register kept, so the answer goes into the thread.
inline void answer_subtype_check(mutator& caller, address type, address wanted) noexcept {
    thread& self = static_cast<thread&>(caller);
    java_class& asked = *pointer_at<java_class>(type);
    try {
        self.last_exit.first = cache_subtype_check(self, asked, *pointer_at<java_class>(wanted));
    } catch (const std::exception&) {
        // There is no memory to remember it in.
        self.last_exit.first = asked.is_subtype_of(*pointer_at<java_class>(wanted));
    }
}

/// The seventh layer: comparisons, type tests, and look-ups in a class's `type_cache`.
class conditions : public objects {
public:
    using objects::objects;

protected:
    /// Jumps to one of the labels, or leaves flags that pass the returned test if the node's condition holds.
    when evaluate(label holds, label fails) { return node().is_negated ? !ask(fails, holds) : ask(holds, fails); }

    void guard() {
        const label fails = way_out();
        const label holds = new_label();
        jump(!evaluate(holds, fails), fails);
        if (may_jump_early()) place(holds);
    }

    void test_condition() {
        const label holds = new_label();
        const label fails = new_label();
        const when passes = evaluate(holds, fails);
        if (!may_jump_early()) {
            set_if(passes, whole_result());
            return movzx(result(), whole_result().cvt8());
        }
        const label done = new_label();
        jump(!passes, fails);
        place(holds);
        mov(result(), 1);
        jump(done);
        place(fails);
        xor_(result(), result());
        place(done);
    }

    void select_value() {
        const label unused = new_label();
        const when passes = evaluate(unused, unused);
        if (argument(2).number == now_->result) return move_if(!passes, argument(3).number);
        copy(now_->result, argument(3).number, is_wide(node()));
        move_if(passes, argument(2).number);
    }

    void select_method() {
        const label leaves = way_out();
        const auto selector = static_cast<std::uint32_t>(node().number);
        mov(temporary().cvt32(), class_word(whole(0)));
        find_entry(whole_result(), temporary(), selector, [&] { jump(leaves); });
        mov(result(), dword[member(whole_result(), &type_cache::entry::answer)]);
    }

private:
    bool may_jump_early() const {
        const ir::condition question = node().question;
        return question > ir::condition::below || (question == ir::condition::equal && is_floating(node().input(0)));
    }

    void set_if(when passes, const Reg64& to) {
        if (to.getIdx() >= register_name::RSP) db(0x40 | to.getIdx() >> 3);
        db(0x0F);
        db(0x90 | static_cast<int>(passes));
        db(0xC0 | (to.getIdx() & 7));
    }

    /// To the result.
    void move_if(when passes, register_number from) {
        const int to = now_->result;
        const int prefix = (is_wide(node()) ? 8 : 0) | to >> 3 << 2 | from >> 3;
        if (prefix != 0) db(0x40 | prefix);
        db(0x0F);
        db(0x40 | static_cast<int>(passes));
        db(0xC0 | (to & 7) << 3 | (from & 7));
    }

    when ask(label yes, label no) {
        switch (node().question) {
        case ir::condition::is_instance: skip_if_null(no); return ask_subtype(*node().subject, yes);
        case ir::condition::is_instance_or_null: skip_if_null(yes); return ask_subtype(*node().subject, yes);
        case ir::condition::has_class: cmp(class_word(whole(0)), node().subject->self.bits()); return when::equal;
        case ir::condition::selects_method: return ask_vtable(*pointer_at<const method>(node().number));
        case ir::condition::fits_class: skip_if_null(yes); return ask_subtype(whole(1).cvt32(), yes);
        default: return is_floating(node().input(0)) ? ask_of_floats(no) : ask_of_integers();
        }
    }

    when ask_of_floats(label no) {
        const bool wide = is_wide(node().input(0));
        with(argument(1), wide ? 64 : 32, [&](const Operand& right) { compare_floats(floating(0), right, wide); });
        if (node().question != ir::condition::equal)
            return node().question == ir::condition::less ? when::above : when::not_below;
        jump(when::parity, no);
        return when::equal;
    }

    when ask_of_integers() {
        const int bits = bits_of(node().input(0));
        if (now_->form == instruction::variant::disjoint_bits) {
            has_immediate(1) ? test(sized(0), static_cast<std::uint32_t>(immediate(1))) : test(sized(0), sized(1));
        } else if (now_->form == instruction::variant::byte_in_memory) {
            cmp(byte[memory()], static_cast<std::uint32_t>(immediate(1)));
        } else if (!has_immediate(1)) {
            with(argument(1), bits, [&](const Operand& right) { cmp(sized(0), right); });
        } else if (immediate(1) == 0 && argument(0).is_register()) {
            test(sized(0), sized(0));
        } else {
            with(argument(0), bits, [&](const Operand& left) { cmp(left, static_cast<std::uint32_t>(immediate(1))); });
        }
        const bool is_swapped = now_->form == instruction::variant::swapped;
        switch (node().question) {
        case ir::condition::less: return is_swapped ? when::greater : when::less;
        case ir::condition::less_or_equal: return is_swapped ? when::not_less : when::not_greater;
        case ir::condition::below: return is_swapped ? when::above : when::below;
        default: return when::equal;
        }
    }

    void skip_if_null(label target) {
        if (node().input(0).facts.is_non_null || argument(0).value->is(op::object_constant)) return;
        test(whole(0), whole(0));
        jump(when::equal, target);
    }

    when ask_vtable(const method& expected) {
        mov(temporary().cvt32(), class_word(whole(0)));
        cmp(dword[temporary() + sizeof(java_class) + sizeof(low_ptr<method>) * expected.vtable_index],
            low_ptr{&expected}.bits());
        return when::equal;
    }

    when ask_subtype(const java_class& wanted, label yes) {
        if (has_no_subtypes(wanted)) {
            cmp(class_word(whole(0)), wanted.self.bits());
            return when::equal;
        }
        mov(temporary().cvt32(), class_word(whole(0)));
        if (wanted.is_in_display()) {
            cmp(dword[temporary() + wanted.check_offset], wanted.self.bits());
            return when::equal;
        }
        // The cache does not say that a class is its own subtype.
        if (!wanted.is_interface()) {
            cmp(temporary().cvt32(), wanted.self.bits());
            jump(when::equal, yes);
        }
        return ask_cache(wanted.self.bits());
    }

    when ask_subtype(const Reg32& wanted, label yes) {
        const Reg64 type = temporary();
        const Reg64 check_offset = temporary(1);
        const label elsewhere = new_label();
        const label answered = new_label();
        mov(type.cvt32(), class_word(whole(0)));
        mov(check_offset.cvt32(), dword[member(wanted.cvt64(), &java_class::check_offset)]);
        cmp(dword[type + check_offset], wanted);
        jump(when::not_equal, elsewhere);
        place(answered);
        out_of_line(elsewhere, [&] {
            jump(ask_cache(wanted), yes);
            test(wanted, wanted);
            jump(answered);
        });
        return when::equal;
    }

    /// Of the class in the first temporary.
    when ask_cache(const auto& key) {
        const Reg64 entry = temporary(1);
        const label answered = new_label();
        find_entry(entry, temporary(), key, [&] {
            mov(entry.cvt32(), key);
            push(entry);
            push(temporary());
            mov(entry, address_of(&answer_subtype_check));
            push(entry);
            call(stub(&stub_table::call_barrier));
            cmp(dword[member(of_thread(&thread::last_exit), &exit_note::first)], 0);
            jump(answered);
        });
        cmp(dword[member(entry, &type_cache::entry::answer)], 0);
        place(answered);
        return when::not_equal;
    }

    void hash(const Reg32& to, std::uint32_t key) { mov(to, type_cache::hash(key)); }

    void hash(const Reg32& to, const Reg32& key) {
        imul(to, key, static_cast<int>(type_cache::multiplier));
        shr(to, type_cache::shift);
    }

    /// Points `entry` at the key's entry in the cache of `type`. An entry that was empty may have another key by the
    /// time it is looked at again, and is then passed over like any other.
    void find_entry(const Reg64& entry, const Reg64& type, const auto& key, function_ref<void()> on_miss) {
        const RegExp cache = member(type, &java_class::cache);
        const Xbyak::Address found_key = dword[member(entry, &type_cache::entry::key)];
        const label again = new_label();
        const label differs = new_label();
        hash(entry.cvt32(), key);
        and_(entry.cvt32(), dword[member(cache, &type_cache::mask)]);
        add(entry.cvt32(), dword[member(cache, &type_cache::entries)]);
        place(again);
        cmp(found_key, key);
        jump(when::not_equal, differs);
        out_of_line(differs, [&] {
            cmp(found_key, 0);
            lea(entry, ptr[entry + sizeof(type_cache::entry)]);
            jump(when::not_equal, again);
            on_miss();
        });
    }
};

}  // namespace vmkit::compiler::x64::generator
