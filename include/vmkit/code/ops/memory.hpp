#pragma once

#include <string_view>

#include <vmkit/code/machine.hpp>

/// Fields, array elements and Unsafe's accesses.
///
/// A `load` or `store` that names no `memory_order` is plain, except that a load of a field is sequential if the field
/// is volatile. A machine that would move such a load asks the field, by `pool_index`.
namespace vmkit::code::op {

constexpr memory_order order_of_field(bool is_volatile) {
    return is_volatile ? memory_order::sequential : memory_order::plain;
}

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
        m.store(stored_as<Stored>{}, m.field(instance, offset), m.read(source), order_of_field(Volatile));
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
        m.store(stored_as<Stored>{}, m.field(m.load_cell(mirror), offset), m.read(source), order_of_field(Volatile));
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
    memory_order order{};
    void operands(auto visit) const { visit(result, base, offset, order); }

    flow execute(machine auto& m) const {
        return m.write(result, m.load(stored_as<Stored>{}, m.raw(m.read(base), m.read(offset)), order));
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
    memory_order order{};
    void operands(auto visit) const { visit(base, offset, source, order); }

    flow execute(machine auto& m) const {
        m.store(stored_as<Stored>{}, m.raw(m.read(base), m.read(offset)), m.read(source), order);
        return flow::next;
    }
};

/// Gives what memory held. It is sequential.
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

struct alignas(4) fence {
    static constexpr std::string_view name = "fence";
    static constexpr bool pure = true;
    header head{};
    memory_order order{};
    void operands(auto visit) const { visit(order); }

    flow execute(machine auto& m) const {
        m.fence(order);
        return flow::next;
    }
};

/// Thread.onSpinWait. Programs expect a loop around it to read memory again, though Java does not promise that.
struct alignas(4) spin_wait {
    static constexpr std::string_view name = "spin_wait";
    static constexpr bool pure = true;
    header head{};
    void operands(auto) const {}

    flow execute(machine auto& m) const {
        m.spin_wait();
        return flow::next;
    }
};

}  // namespace vmkit::code::op
