#pragma once

#include <string_view>

#include <vmkit/code/machine.hpp>

/// Fields, array elements and Unsafe's accesses.
///
/// Every load acquires and every store releases, as they do on x86-64, so a volatile access differs only by the fence
/// after a store. A compiler that would move a load asks the field, by `pool_index`, whether it is volatile.
namespace vmkit::code::op {

template <class Stored>
struct get_field {
    static constexpr std::string_view name = "get_field";
    header head{};
    out<widened<Stored>> result{};
    in<reference> holder{};
    std::uint16_t pool_index = 0;
    std::uint32_t offset = 0;
    void operands(auto visit) const { visit(result, holder, offset); }

    flow execute(machine auto& m) const {
        const auto instance = m.read(holder);
        if (!m.check_non_null(instance)) return flow::leave;
        return m.write(result, m.load(stored_as<Stored>{}, m.field(instance, offset)));
    }
};

template <class Stored, bool Volatile>
struct put_field {
    static constexpr std::string_view name = Volatile ? "put_volatile_field" : "put_field";
    header head{};
    in<widened<Stored>> source{};
    in<reference> holder{};
    std::uint16_t pool_index = 0;
    std::uint32_t offset = 0;
    void operands(auto visit) const { visit(holder, offset, source); }

    flow execute(machine auto& m) const {
        const auto instance = m.read(holder);
        if (!m.check_non_null(instance)) return flow::leave;
        m.store(stored_as<Stored>{}, m.field(instance, offset), m.read(source));
        if constexpr (Volatile) m.fence();
        return flow::next;
    }
};

template <class Stored>
struct get_static {
    static constexpr std::string_view name = "get_static";
    header head{};
    out<widened<Stored>> result{};
    std::uint16_t pool_index = 0;
    /// The field is final and will not be assigned again.
    bool is_constant = false;
    low_ptr<reference> mirror{};
    std::uint32_t offset = 0;
    void operands(auto visit) const { visit(result, pool_index); }

    flow execute(machine auto& m) const {
        return m.write(result, m.load_static(stored_as<Stored>{}, mirror, offset, is_constant));
    }
};

template <class Stored, bool Volatile>
struct put_static {
    static constexpr std::string_view name = Volatile ? "put_volatile_static" : "put_static";
    header head{};
    in<widened<Stored>> source{};
    std::uint16_t pool_index = 0;
    low_ptr<reference> mirror{};
    std::uint32_t offset = 0;
    void operands(auto visit) const { visit(pool_index, source); }

    flow execute(machine auto& m) const {
        m.store(stored_as<Stored>{}, m.field(m.load_cell(mirror), offset), m.read(source));
        if constexpr (Volatile) m.fence();
        return flow::next;
    }
};

struct alignas(4) array_length {
    static constexpr std::string_view name = "array_length";
    header head{};
    out<int32> result{};
    in<reference> array{};
    void operands(auto visit) const { visit(result, array); }

    flow execute(machine auto& m) const {
        const auto elements = m.read(array);
        if (!m.check_non_null(elements)) return flow::leave;
        return m.write(result, m.length_of(elements));
    }
};

template <class Stored>
struct alignas(4) get_element {
    static constexpr std::string_view name = "get_element";
    header head{};
    out<widened<Stored>> result{};
    in<reference> array{};
    in<int32> index{};
    void operands(auto visit) const { visit(result, array, index); }

    flow execute(machine auto& m) const {
        const auto elements = m.read(array);
        const auto position = m.read(index);
        if (!m.check_non_null(elements) || !m.check_index(elements, position)) return flow::leave;
        return m.write(result, m.load(stored_as<Stored>{}, m.element(stored_as<Stored>{}, elements, position)));
    }
};

template <class Stored>
struct alignas(4) put_element {
    static constexpr std::string_view name = "put_element";
    header head{};
    in<widened<Stored>> source{};
    in<reference> array{};
    in<int32> index{};
    void operands(auto visit) const { visit(array, index, source); }

    flow execute(machine auto& m) const {
        const auto elements = m.read(array);
        const auto position = m.read(index);
        auto stored = m.read(source);
        if (!m.check_non_null(elements) || !m.check_index(elements, position)) return flow::leave;
        if constexpr (std::same_as<Stored, reference>) {
            if (!m.check_array_store(elements, stored)) return flow::leave;
        } else if constexpr (std::same_as<Stored, std::int8_t>) {
            stored = m.narrow_if_boolean_array(elements, stored);
        }
        m.store(stored_as<Stored>{}, m.element(stored_as<Stored>{}, elements, position), stored);
        return flow::next;
    }
};

/// With a null `base`, `offset` is an address.
template <class Stored>
struct alignas(4) get_raw {
    static constexpr std::string_view name = "get_raw";
    static constexpr bool pure = true;
    header head{};
    out<widened<Stored>> result{};
    in<reference> base{};
    in<int64> offset{};
    void operands(auto visit) const { visit(result, base, offset); }

    flow execute(machine auto& m) const {
        return m.write(result, m.load(stored_as<Stored>{}, m.raw(m.read(base), m.read(offset))));
    }
};

template <class Stored>
struct alignas(4) put_raw {
    static constexpr std::string_view name = "put_raw";
    static constexpr bool pure = true;
    header head{};
    in<widened<Stored>> source{};
    in<reference> base{};
    in<int64> offset{};
    void operands(auto visit) const { visit(base, offset, source); }

    flow execute(machine auto& m) const {
        m.store(stored_as<Stored>{}, m.raw(m.read(base), m.read(offset)), m.read(source));
        return flow::next;
    }
};

/// Gives what memory held.
template <std::integral T>
struct alignas(4) compare_exchange {
    static constexpr std::string_view name = "compare_exchange";
    static constexpr bool pure = true;
    header head{};
    out<T> result{};
    in<reference> base{};
    in<int64> offset{};
    in<T> expected{};
    in<T> desired{};
    void operands(auto visit) const { visit(result, base, offset, expected, desired); }

    flow execute(machine auto& m) const {
        const auto place = m.raw(m.read(base), m.read(offset));
        return m.write(result, m.compare_exchange(place, m.read(expected), m.read(desired)));
    }
};

/// No compiler moves an access across it. A `Full` one also keeps the processor from letting a load pass a store.
template <bool Full>
struct alignas(4) fence {
    static constexpr std::string_view name = Full ? "full_fence" : "compiler_fence";
    static constexpr bool pure = true;
    header head{};
    void operands(auto) const {}

    flow execute(machine auto& m) const {
        Full ? m.fence() : m.keep_order();
        return flow::next;
    }
};

}  // namespace vmkit::code::op
