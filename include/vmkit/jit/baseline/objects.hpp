#pragma once

#include <deque>

#include <vmkit/compiler/x64/thin_locks.hpp>
#include <vmkit/compiler/x64/word_emitter.hpp>
#include <vmkit/jit/baseline/values.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::jit::one_pass {

/// The fourth layer: memory, allocation and locks. Whatever depends on the collector comes from its recorded fast
/// paths.
class objects : public values {
public:
    using values::values;

    struct place {
        Reg64 holder;
        RegExp slot;
    };

    place field(const operand& holder, std::uint32_t offset) {
        const Reg64 base = gpr(holder);
        return {base, base + offset};
    }

    place raw(const operand& holder, const operand& offset) {
        const Reg64 base = gpr(holder);
        if (const auto known = constant_of(offset); known && fits_immediate(*known)) return {base, base + *known};
        return {base, base + gpr(offset)};
    }

    template <class Stored>
    place element(code::stored_as<Stored>, const operand& array, const operand& index) {
        return element_of(array, index, std::same_as<Stored, reference> ? layout().reference_size : sizeof(Stored));
    }

    template <class Stored>
    typed<code::widened<Stored>> load(code::stored_as<Stored>, const place& from, code::memory_order = {}) {
        if constexpr (std::floating_point<Stored>) {
            const Xmm result = new_xmm();
            sizeof(Stored) == 8 ? movsd(result, ptr[from.slot]) : movss(result, ptr[from.slot]);
            return {in_register(result)};
        } else {
            const Reg64 result = new_gpr();
            if constexpr (std::same_as<Stored, reference>) load_reference(result, from.slot);
            if constexpr (std::same_as<Stored, int64>) mov(result, qword[from.slot]);
            if constexpr (std::same_as<Stored, int32>) mov(result.cvt32(), dword[from.slot]);
            if constexpr (std::same_as<Stored, std::uint16_t>) movzx(result.cvt32(), word[from.slot]);
            if constexpr (std::same_as<Stored, std::int16_t>) movsx(result.cvt32(), word[from.slot]);
            if constexpr (std::same_as<Stored, std::int8_t>) movsx(result.cvt32(), byte[from.slot]);
            return {in_register(result)};
        }
    }

    template <class Stored>
    void store(code::stored_as<Stored>, const place& to, const operand& stored, code::memory_order order = {}) {
        if constexpr (std::same_as<Stored, reference>) {
            store_reference(to, stored);
        } else if constexpr (std::same_as<Stored, bool>) {
            store_primitive(to.slot, masked(stored, [this](const Xbyak::Reg32& copy) { and_(copy, 1); }), 1);
        } else {
            store_primitive(to.slot, stored, sizeof(Stored));
        }
        fence(order);
    }

    template <class T>
    typed<T> compare_exchange(const place& at, const typed<T>& expected, const typed<T>& desired) {
        const Reg64 replacement = gpr(desired);
        const Reg64 result = new_gpr();
        copy_to(rax, expected);
        Xbyak::CodeGenerator::lock();
        cmpxchg(ptr[at.slot], sized(replacement, sizeof(T) == 8));
        mov(result, rax);
        return {in_register(result)};
    }

    void spin_wait() { pause(); }

    /// Only a collector stores to a cell again, so what it holds now tells what it will.
    typed<reference> load_cell(low_ptr<reference> cell) {
        const Reg64 result = new_gpr();
        mov(result, qword[absolute(cell)]);
        return {in_register(result, facts_about(*cell))};
    }

    /// Nothing is assumed of a final reference: it is read each time, and programs change it through Unsafe or JNI.
    template <class Stored>
    auto load_static(code::stored_as<Stored> type, low_ptr<reference> mirror, std::uint32_t offset, bool is_constant) {
        if constexpr (!std::same_as<Stored, reference>) {
            if (is_constant) return constant(code::widened<Stored>{(*mirror)->at<Stored>(offset)});
        }
        mov(rax, qword[absolute(mirror)]);
        return load(type, {rax, rax + offset});
    }

    typed<int32> length_of(const operand& array) {
        return load(code::stored_as<int32>{}, field(array, layout().length_offset));
    }

    typed<reference> mirror_of(const operand& instance) {
        if (const java_class* exact = facts_of(instance).exact_class) return load_cell(exact->mirror_cell);
        mov(eax, class_word(gpr(instance)));
        mov(eax, dword[member(rax, &java_class::mirror_cell)]);
        return load_word(rax, {.is_non_null = true});
    }

    typed<reference> current_thread() { return load_word(of_thread(&thread::java_thread), {}); }

    typed<reference> take_exception() {
        const typed<reference> caught = load_word(of_thread(&thread::exception), {.is_non_null = true});
        mov(qword[of_thread(&thread::exception)], 0);
        return caught;
    }

    typed<int32> narrow_if_boolean_array(const operand& array, const operand& stored) {
        return {masked(stored, [&](const Xbyak::Reg32& copy) {
            mov(eax, class_word(gpr(array)));
            and_(copy.cvt8(), byte[member(rax, &java_class::byte_store_mask)]);
        })};
    }

    [[gnu::noinline]] bool check_index(const operand& array, const operand& index) {
        const Xbyak::Address length = dword[gpr(array) + layout().length_offset];
        const std::optional<std::uint32_t> known = immediate_of(index, false);
        known ? cmp(length, *known) : cmp(length, gpr(index).cvt32());
        jbe(exit_to_interpreter(), T_NEAR);
        return true;
    }

    flow allocate_instance(code::out<reference> result, const java_class* type) {
        const Reg64 fresh = new_gpr();
        way_out& slow = exit_and_resume(fresh);
        allocate(fresh, *type, std::uint64_t{type->instance_size}, slow);
        L(slow.resume);
        return write(result, {in_register(fresh, {true, type})});
    }

    flow allocate_array(code::out<reference> result, const java_class* type, const operand& length) {
        const std::optional<std::uint64_t> known = constant_of(length);
        const bool is_known = known && static_cast<int32>(*known) >= 0;
        const Reg64 count = is_known ? rdx : gpr(length);
        const Reg64 fresh = new_gpr();
        way_out& slow = exit_and_resume(fresh);
        if (is_known) {
            allocate(fresh, *type, layout().array_size(*known, type->element_shift), slow);
            mov(dword[fresh + layout().length_offset], *known);
        } else {
            test(count.cvt32(), count.cvt32());
            js(slow.start, T_NEAR);
            lea(rdx, ptr[count * (1 << type->element_shift) + layout().elements_offset + (object_alignment - 1)]);
            and_(rdx, -static_cast<int>(object_alignment));
            allocate(fresh, *type, rdx, slow);
            mov(dword[fresh + layout().length_offset], count.cvt32());
        }
        L(slow.resume);
        return write(result, {in_register(fresh, {true, type})});
    }

    flow register_if_finalizable(const operand& instance) {
        if (const java_class* exact = facts_of(instance).exact_class) {
            return exact->has_finalizer ? perform_in_runtime() : flow::next;
        }
        mov(eax, class_word(gpr(instance)));
        cmp(byte[member(rax, &java_class::has_finalizer)], 0);
        return perform_unless_zero();
    }

    flow lock(const operand& target) { return change_lock(gpr(target), true); }
    flow unlock(const operand& target) { return change_lock(gpr(target), false); }

protected:
    const object_layout& layout() const { return around_.heap.layout; }
    Xbyak::Address class_word(const Reg64& instance) const { return dword[member(instance, &object::shape)]; }

    void load_reference(const Reg64& result, const RegExp& from) {
        emit_word_program(*this, around_.stubs, {around_.heap.load_reference, {from}, result});
    }

private:
    static facts facts_about(const object* known) { return known == nullptr ? facts{} : facts{true, &class_of(known)}; }

    typed<reference> load_word(const RegExp& from, facts known) {
        const Reg64 result = new_gpr();
        mov(result, qword[from]);
        return {in_register(result, known)};
    }

    [[gnu::noinline]] place element_of(const operand& array, const operand& index, int size) {
        const Reg64 base = gpr(array);
        const RegExp first = base + layout().elements_offset;
        if (const auto known = constant_of(index); known && *known < (1U << 24)) return {base, first + *known * size};
        return {base, first + gpr(index) * size};
    }

    /// A mask changes neither 0 nor 1.
    operand masked(const operand& stored, auto apply_mask) {
        if (constant_of(stored).value_or(2) <= 1) return stored;
        const Reg64 copy = new_gpr();
        copy_to(copy, stored);
        apply_mask(copy.cvt32());
        return in_register(copy);
    }

    [[gnu::noinline]] void store_primitive(const RegExp& to, const operand& stored, unsigned size) {
        const Xbyak::Address target = Xbyak::AddressFrame{8 * size}[to];
        if (location_of(stored).where == residence::xmm && size >= 4) {
            size == 8 ? movsd(target, xmm(stored)) : movss(target, xmm(stored));
        } else if (const std::optional<std::uint32_t> number = immediate_of(stored, size == 8)) {
            const unsigned unused_bits = size < 4 ? 32 - 8 * size : 0;
            mov(target, static_cast<int32>(*number << unused_bits) >> unused_bits);
        } else {
            mov(target, gpr(stored).changeBit(static_cast<int>(8 * size)));
        }
    }

    [[gnu::noinline]] void store_reference(const place& to, const operand& stored) {
        using compiler::x64::word_value;
        const word_value target = constant_of(stored) ? word_value{std::uint64_t{0}} : word_value{gpr(stored)};
        emit_word_program(*this, around_.stubs, {around_.heap.store_reference, {to.holder, to.slot, target}});
    }

    void allocate(const Reg64& fresh, const java_class& type, const compiler::x64::word_value& size, way_out& slow) {
        emit_word_program(*this, around_.stubs, {around_.heap.allocate, {size}, fresh, &slow.start});
        mov(class_word(fresh), type.self.bits());
    }

    flow change_lock(const Reg64& target, bool enters) {
        const compiler::x64::thin_lock_change change{*this, target, ecx, enters};
        Label not_own_thin_lock;
        Label ready;
        Label tried;
        change.try_outermost();
        jz(ready);
        change.test_owner();
        jnz(not_own_thin_lock);
        change.count_nested();
        jnc(ready);
        L(not_own_thin_lock);
        call(stub(enters ? &compiler::stub_table::enter_inflated : &compiler::stub_table::exit_inflated));
        jmp(tried);
        L(ready);
        change.exchange();
        L(tried);
        return perform_unless_zero();
    }

    flow perform_unless_zero() {
        way_out& slow = exit_and_resume();
        jnz(slow.start, T_NEAR);
        L(slow.resume);
        return flow::next;
    }
};

}  // namespace vmkit::jit::one_pass
