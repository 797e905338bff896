#pragma once

#include <atomic>

#include <vmkit/interpreter/activation.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/locks/managed_locks.hpp>
#include <vmkit/runtime/objects/direct_words.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::interpreter {

/// Memory, allocation, types and locks, on the composed `Heap` and `Locks`.
template <class Heap, class Locks>
class object_primitives {
public:
    explicit object_primitives(activation now) : now_{now} {}

    struct place {
        reference holder;
        address slot;
    };

    struct raw_place : place {};

    static place field(reference holder, std::uint32_t offset) { return {holder, address_of(holder) + offset}; }
    static raw_place raw(reference base, int64 offset) { return {{base, address_of(base) + offset}}; }

    template <class Stored>
    static place element(code::stored_as<Stored>, reference array, int32 index) {
        constexpr std::size_t size = std::same_as<Stored, reference> ? format.reference_size : sizeof(Stored);
        return {array, address_of(array) + format.elements_offset + size * static_cast<std::uint32_t>(index)};
    }

    /// Every load acquires and every store releases, which costs nothing on x86-64.
    template <class Stored>
    code::widened<Stored> load(code::stored_as<Stored>, place from, code::memory_order = {}) {
        if constexpr (std::same_as<Stored, reference>) {
            direct_words words{now_.self};
            return pointer_at<object>(heap().load_reference(words, from.slot));
        } else {
            Stored loaded;
            __atomic_load(pointer_at<Stored>(from.slot), &loaded, __ATOMIC_ACQUIRE);
            return loaded;
        }
    }

    reference load(code::stored_as<reference>, raw_place from, code::memory_order) {
        direct_words words{now_.self};
        return pointer_at<object>(heap().load_any_reference(words, from.slot, address_of(from.holder)));
    }

    template <class Stored>
    void store(code::stored_as<Stored>, place to, code::widened<Stored> stored, code::memory_order order = {}) {
        if constexpr (std::same_as<Stored, reference>) {
            direct_words words{now_.self};
            heap().store_reference(words, address_of(to.holder), to.slot, address_of(stored));
        } else if constexpr (std::same_as<Stored, bool>) {
            store(code::stored_as<std::int8_t>{}, to, stored & 1);
        } else {
            auto narrowed = static_cast<Stored>(stored);
            __atomic_store(pointer_at<Stored>(to.slot), &narrowed, __ATOMIC_RELEASE);
        }
        fence(order);
    }

    template <class T>
    static T compare_exchange(place at, T expected, T desired) {
        std::atomic_ref{*pointer_at<T>(at.slot)}.compare_exchange_strong(expected, desired);
        return expected;
    }

    static void fence(code::memory_order order) {
        if (order == code::memory_order::sequential) asm volatile("lock addl $0, -64(%%rsp)" ::: "memory", "cc");
    }

    static void spin_wait() { __builtin_ia32_pause(); }

    static reference load_cell(low_ptr<reference> cell) { return *cell; }

    auto load_static(auto type, low_ptr<reference> mirror, std::uint32_t offset, bool /*is_constant*/) {
        return load(type, field(*mirror, offset));
    }

    static int32 length_of(reference array) { return format.length_of(array); }
    static reference mirror_of(reference instance) { return type_of(instance).mirror(); }
    static int32 narrow_if_boolean_array(reference array, int32 stored) {
        return stored & type_of(array).byte_store_mask;
    }

    bool check_index(reference array, int32 index) {
        const auto length = static_cast<std::uint32_t>(length_of(array));
        const auto position = static_cast<std::uint32_t>(index);
        return now_.check(position < length, exit_reason::bad_index, position, length);
    }

    bool check_cast(reference checked, const java_class* wanted) {
        if (checked == nullptr) return true;
        return now_.check(wanted != nullptr, exit_reason::unresolved) &&
               require(checked, *wanted, exit_reason::bad_cast);
    }

    bool check_array_store(reference array, reference stored) {
        return stored == nullptr || require(stored, *type_of(array).component, exit_reason::bad_array_store);
    }

    flow test_instance(code::out<int32> result, reference tested, const java_class* wanted) {
        if (tested == nullptr) return now_.write(result, 0);
        bool answer = false;
        if (!now_.check(wanted != nullptr, exit_reason::unresolved)) return flow::leave;
        if (!test_subtype(type_of(tested), *wanted, answer)) return flow::leave;
        return now_.write(result, int32{answer});
    }

    flow allocate_instance(code::out<reference> result, const java_class* type, allocation_site site) {
        const reference fresh = allocate(type, type->instance_size, site);
        return fresh != nullptr ? now_.write(result, fresh) : now_.leave(exit_reason::in_runtime);
    }

    flow allocate_array(code::out<reference> result, const java_class* type, int32 length, allocation_site site) {
        const reference fresh =
            length >= 0 ? allocate(type, format.array_size(length, type->element_shift), site) : nullptr;
        if (fresh == nullptr) return now_.leave(exit_reason::in_runtime);
        fresh->at<int32>(format.length_offset) = length;
        return now_.write(result, fresh);
    }

    flow register_if_finalizable(reference instance) {
        return type_of(instance).has_finalizer ? now_.leave(exit_reason::in_runtime) : flow::next;
    }

    flow lock(reference target) {
        direct_words words{now_.self};
        const lock_operands<address> at = lock_operands_for(target);
        return locks().try_enter(words, at) || Locks::try_reenter(words, at) ? flow::next
                                                                             : now_.leave(exit_reason::in_runtime);
    }

    flow unlock(reference target) {
        direct_words words{now_.self};
        const lock_operands<address> at = lock_operands_for(target);
        return locks().try_exit(words, at) || Locks::try_exit_reentry(words, at) ? flow::next
                                                                                 : now_.leave(exit_reason::in_runtime);
    }

private:
    static constexpr object_layout format = Heap::object_format;

    Heap& heap() const { return static_cast<Heap&>(now_.self.heap); }
    Locks& locks() const { return static_cast<Locks&>(*now_.self.vm.locks); }

    static const java_class& type_of(reference instance) {
        return static_cast<const java_class&>(format.shape_of(instance));
    }

    [[gnu::always_inline]] bool test_subtype(const java_class& type, const java_class& wanted, bool& answer) {
        answer = pointer_at<low_ptr<java_class>>(address_of(&type) + wanted.check_offset)->bits() == wanted.self.bits();
        if (answer || wanted.is_in_display()) [[likely]] {
            return true;
        }
        const type_cache::entry known = type.cache.find(wanted.self.bits());
        answer = known.answer != 0;
        return now_.check(known.key != 0, exit_reason::type_miss, address_of(&type), address_of(&wanted));
    }

    [[gnu::always_inline]] bool require(reference checked, const java_class& wanted, exit_reason failure) {
        const java_class& type = type_of(checked);
        bool answer = false;
        return test_subtype(type, wanted, answer) &&
               now_.check(answer, failure, address_of(&type), address_of(&wanted));
    }

    reference allocate(const java_class* type, std::size_t size, allocation_site site) {
        direct_words words{now_.self};
        address memory = 0;
        if (!heap().try_allocate(words, size, {address_of(static_cast<const object_shape*>(type)), site}, memory))
            return nullptr;
        if (memory == 0) __builtin_unreachable();
        format.set_shape(pointer_at<object>(memory), *type);
        return pointer_at<object>(memory);
    }

    lock_operands<address> lock_operands_for(reference target) const {
        const lock_stack& held = now_.self.held_locks;
        return {address_of(target), address_of(static_cast<mutator*>(&now_.self)), address_of(&held.newest),
                address_of(&held.last)};
    }

    activation now_;
};

}  // namespace vmkit::interpreter
