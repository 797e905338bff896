#pragma once

#include <optional>

#include <vmkit/compiler/x64/baseline/exit_table.hpp>
#include <vmkit/compiler/x64/object_headers.hpp>
#include <vmkit/compiler/x64/word_emitter.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::compiler::x64::one_pass {

inline void load_reference(assembler& out, const environment& around, const Reg64& result, const RegExp& from) {
    emit_word_program(out, around.stubs, {around.heap.load_reference, {from}, result});
}

/// The primitives for memory, allocation and locks. Whatever depends on the collector comes from its recorded fast
/// paths.
class objects {
public:
    objects(assembler& out, const environment& around, register_cache& registers, exit_table& exits)
        : code_{out}, around_{around}, registers_{registers}, exits_{exits} {}

    struct place {
        Reg64 holder;
        RegExp slot;
        bool may_be_weak = false;
    };

    place field(const operand& holder, std::uint32_t offset) {
        const Reg64 base = registers_.gpr(holder);
        return {base, base + offset};
    }

    place raw(const operand& holder, const operand& offset) {
        const Reg64 base = registers_.gpr(holder);
        if (const auto known = registers_.constant_of(offset); known && code_.fits_immediate(*known))
            return {base, base + *known, true};
        return {base, base + registers_.gpr(offset), true};
    }

    template <class Stored>
    place element(code::stored_as<Stored>, const operand& array, const operand& index) {
        return element_of(array, index, std::same_as<Stored, reference> ? layout().reference_size : sizeof(Stored));
    }

    template <class Stored>
    typed<code::widened<Stored>> load(code::stored_as<Stored>, const place& from, code::memory_order = {}) {
        if constexpr (std::floating_point<Stored>) {
            const Xmm result = registers_.new_xmm();
            sizeof(Stored) == 8 ? code_.movsd(result, ptr[from.slot]) : code_.movss(result, ptr[from.slot]);
            return {in_register(result)};
        } else {
            const Reg64 result = registers_.new_gpr();
            if constexpr (std::same_as<Stored, reference>) load_reference_from(from, result);
            if constexpr (std::same_as<Stored, int64>) code_.mov(result, qword[from.slot]);
            if constexpr (std::same_as<Stored, int32>) code_.mov(result.cvt32(), dword[from.slot]);
            if constexpr (std::same_as<Stored, std::uint16_t>) code_.movzx(result.cvt32(), word[from.slot]);
            if constexpr (std::same_as<Stored, std::int16_t>) code_.movsx(result.cvt32(), word[from.slot]);
            if constexpr (std::same_as<Stored, std::int8_t>) code_.movsx(result.cvt32(), byte[from.slot]);
            return {in_register(result)};
        }
    }

    template <class Stored>
    void store(code::stored_as<Stored>, const place& to, const operand& stored, code::memory_order order = {}) {
        if constexpr (std::same_as<Stored, reference>) {
            store_reference(to, stored);
        } else if constexpr (std::same_as<Stored, bool>) {
            store_primitive(to.slot, masked(stored, [this](const Xbyak::Reg32& copy) { code_.and_(copy, 1); }), 1);
        } else {
            store_primitive(to.slot, stored, sizeof(Stored));
        }
        fence(order);
    }

    template <class T>
    typed<T> compare_exchange(const place& at, const typed<T>& expected, const typed<T>& desired) {
        const Reg64 replacement = registers_.gpr(desired);
        const Reg64 result = registers_.new_gpr();
        registers_.copy_to(rax, expected);
        code_.lock();
        code_.cmpxchg(ptr[at.slot], sized(replacement, sizeof(T) == 8));
        code_.mov(result, rax);
        return {in_register(result)};
    }

    void fence(code::memory_order order) { code_.fence(order); }
    void spin_wait() { code_.pause(); }

    /// Only a collector stores to a cell again, so what it holds now tells what it will.
    typed<reference> load_cell(low_ptr<reference> cell) {
        const Reg64 result = registers_.new_gpr();
        code_.mov(result, qword[code_.absolute(cell)]);
        return {in_register(result, facts_about(*cell))};
    }

    /// Nothing is assumed of a final reference: it is read each time, and programs change it through Unsafe or JNI.
    template <class Stored>
    auto load_static(code::stored_as<Stored> type, low_ptr<reference> mirror, std::uint32_t offset, bool is_constant) {
        if constexpr (!std::same_as<Stored, reference>) {
            if (is_constant) return typed_constant(code::widened<Stored>{(*mirror)->at<Stored>(offset)});
        }
        code_.mov(rax, qword[code_.absolute(mirror)]);
        return load(type, {rax, rax + offset});
    }

    typed<int32> length_of(const operand& array) {
        return load(code::stored_as<int32>{}, field(array, layout().length_offset));
    }

    typed<reference> mirror_of(const operand& instance) {
        if (const java_class* exact = registers_.facts_of(instance).exact_class) return load_cell(exact->mirror_cell);
        load_class(code_, layout(), rax, registers_.gpr(instance));
        code_.mov(eax, dword[code_.metadata(rax, &java_class::mirror_cell)]);
        const Reg64 result = registers_.new_gpr();
        code_.mov(result, qword[code_.low(rax)]);
        return {in_register(result, {.is_non_null = true})};
    }

    typed<reference> current_thread() { return load_word(code_.of_thread(&thread::java_thread), {}); }

    typed<reference> take_exception() {
        const typed<reference> caught = load_word(code_.of_thread(&thread::exception), {.is_non_null = true});
        code_.mov(qword[code_.of_thread(&thread::exception)], 0);
        return caught;
    }

    typed<int32> narrow_if_boolean_array(const operand& array, const operand& stored) {
        return {masked(stored, [&](const Xbyak::Reg32& copy) {
            load_class(code_, layout(), rax, registers_.gpr(array));
            code_.and_(copy.cvt8(), byte[code_.metadata(rax, &java_class::byte_store_mask)]);
        })};
    }

    [[gnu::noinline]] bool check_index(const operand& array, const operand& index) {
        const Xbyak::Address length = dword[registers_.gpr(array) + layout().length_offset];
        const std::optional<std::uint32_t> known = registers_.immediate_of(index, false);
        known ? code_.cmp(length, *known) : code_.cmp(length, registers_.gpr(index).cvt32());
        code_.jbe(exits_.exit_to_interpreter(), near);
        return true;
    }

    flow allocate_instance(code::out<reference> result, const java_class* type, allocation_site site) {
        const Reg64 fresh = registers_.new_gpr();
        way_out& slow = exits_.exit_and_resume(fresh);
        allocate(fresh, *type, std::uint64_t{type->instance_size}, site, slow);
        code_.L(slow.resume);
        return registers_.write(result, {in_register(fresh, {true, type})});
    }

    flow allocate_array(code::out<reference> result, const java_class* type, const operand& length,
                        allocation_site site) {
        const std::optional<std::uint64_t> known = registers_.constant_of(length);
        const bool is_known = known && static_cast<int32>(*known) >= 0;
        const Reg64 count = is_known ? rdx : registers_.gpr(length);
        const Reg64 fresh = registers_.new_gpr();
        way_out& slow = exits_.exit_and_resume(fresh);
        if (is_known) {
            allocate(fresh, *type, layout().array_size(*known, type->element_shift), site, slow);
            code_.mov(dword[fresh + layout().length_offset], *known);
        } else {
            code_.test(count.cvt32(), count.cvt32());
            code_.js(slow.start, near);
            code_.lea(rdx, ptr[count * (1 << type->element_shift) + layout().elements_offset + (object_alignment - 1)]);
            code_.and_(rdx, -static_cast<int>(object_alignment));
            allocate(fresh, *type, rdx, site, slow);
            code_.mov(dword[fresh + layout().length_offset], count.cvt32());
        }
        code_.L(slow.resume);
        return registers_.write(result, {in_register(fresh, {true, type})});
    }

    flow register_if_finalizable(const operand& instance) {
        if (const java_class* exact = registers_.facts_of(instance).exact_class) {
            return exact->has_finalizer ? exits_.perform_in_runtime() : flow::next;
        }
        load_class(code_, layout(), rax, registers_.gpr(instance));
        code_.cmp(byte[code_.metadata(rax, &java_class::has_finalizer)], 0);
        way_out& slow = exits_.exit_and_resume();
        code_.jnz(slow.start, near);
        code_.L(slow.resume);
        return flow::next;
    }

    flow lock(const operand& target) { return change_lock(registers_.gpr(target), around_.heap.locks.enter); }
    flow unlock(const operand& target) { return change_lock(registers_.gpr(target), around_.heap.locks.exit); }

private:
    const object_layout& layout() const { return around_.heap.layout; }
    static facts facts_about(const object* known) { return known == nullptr ? facts{} : facts{true, &class_of(known)}; }

    typed<reference> load_word(const RegExp& from, facts known) {
        const Reg64 result = registers_.new_gpr();
        code_.mov(result, qword[from]);
        return {in_register(result, known)};
    }

    [[gnu::noinline]] place element_of(const operand& array, const operand& index, int size) {
        const Reg64 base = registers_.gpr(array);
        const RegExp first = base + layout().elements_offset;
        if (const auto known = registers_.constant_of(index); known && *known < (1U << 24))
            return {base, first + *known * size};
        return {base, first + registers_.gpr(index) * size};
    }

    /// A mask changes neither 0 nor 1.
    operand masked(const operand& stored, auto apply_mask) {
        if (registers_.constant_of(stored).value_or(2) <= 1) return stored;
        const Reg64 copy = registers_.new_gpr();
        registers_.copy_to(copy, stored);
        apply_mask(copy.cvt32());
        return in_register(copy);
    }

    [[gnu::noinline]] void store_primitive(const RegExp& to, const operand& stored, unsigned size) {
        const Xbyak::Address target = Xbyak::AddressFrame{8 * size}[to];
        if (registers_.location_of(stored).where == residence::xmm && size >= 4) {
            size == 8 ? code_.movsd(target, registers_.xmm(stored)) : code_.movss(target, registers_.xmm(stored));
        } else if (const std::optional<std::uint32_t> number = registers_.immediate_of(stored, size == 8)) {
            const unsigned unused_bits = size < 4 ? 32 - 8 * size : 0;
            code_.mov(target, static_cast<int32>(*number << unused_bits) >> unused_bits);
        } else {
            code_.mov(target, registers_.gpr(stored).changeBit(static_cast<int>(8 * size)));
        }
    }

    void load_reference_from(const place& from, const Reg64& result) {
        if (from.may_be_weak && around_.heap.has_weak_barrier()) {
            emit_word_program(code_, around_.stubs,
                              {around_.heap.load_any_reference, {from.slot, from.holder}, result});
        } else {
            load_reference(code_, around_, result, from.slot);
        }
    }

    [[gnu::noinline]] void store_reference(const place& to, const operand& stored) {
        const word_value target =
            registers_.constant_of(stored) ? word_value{std::uint64_t{0}} : word_value{registers_.gpr(stored)};
        emit_word_program(code_, around_.stubs, {around_.heap.store_reference, {to.holder, to.slot, target}});
    }

    void allocate(const Reg64& fresh, const java_class& type, const word_value& size, allocation_site site,
                  way_out& slow) {
        const object_shape& shape = type;
        emit_word_program(code_, around_.stubs,
                          {around_.heap.allocate, {size, address_of(&shape), std::uint64_t{site}}, fresh, &slow.start});
        code_.mov(class_word(code_, layout(), fresh), type.self.bits());
    }

    flow change_lock(const Reg64& target, const lock_path& path) {
        way_out& slow = exits_.exit_and_resume();
        Label nested;
        emit_lock_path(code_, around_.stubs, path.outermost, target, &nested);
        code_.jmp(slow.resume, near);
        code_.L(nested);
        emit_lock_path(code_, around_.stubs, path.nested, target, &slow.start);
        code_.L(slow.resume);
        return flow::next;
    }

    assembler& code_;
    const environment& around_;
    register_cache& registers_;
    exit_table& exits_;
};

}  // namespace vmkit::compiler::x64::one_pass
