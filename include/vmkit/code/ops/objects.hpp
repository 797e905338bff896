#pragma once

#include <span>
#include <string_view>

#include <vmkit/code/machine.hpp>

/// Allocation, type tests and monitors.
namespace vmkit::code::op {

struct new_instance {
    static constexpr std::string_view name = "new";
    header head{};
    out<reference> result{};
    std::uint16_t pool_index = 0;
    low_ptr<java_class> type{};
    /// Its `allocation_site`, if the collector asks for those.
    std::uint32_t site = 0;
    void operands(auto visit) const { visit(result, pool_index); }

    flow execute(machine auto& m) const { return m.allocate_instance(result, type, site); }
};

/// Stands for the call of Object's constructor, which is where an object becomes finalizable.
struct alignas(4) construct_object {
    static constexpr std::string_view name = "construct_object";
    header head{};
    in<reference> instance{};
    void operands(auto visit) const { visit(instance); }

    flow execute(machine auto& m) const { return m.register_if_finalizable(m.read(instance)); }
};

struct new_array {
    static constexpr std::string_view name = "new_array";
    header head{};
    out<reference> result{};
    in<int32> length{};
    /// Of the component's class; 0 for an array of primitives.
    std::uint16_t pool_index = 0;
    /// Until an array of primitives is resolved, the operand of `newarray` instead.
    std::uint32_t type = 0;
    std::uint32_t site = 0;
    void operands(auto visit) const { visit(result, length, pool_index); }

    flow execute(machine auto& m) const {
        return m.allocate_array(result, &at_low_address<java_class>(type), m.read(length), site);
    }
};

/// The registers of its lengths follow it.
struct new_multi_array {
    static constexpr std::string_view name = "new_multi_array";
    header head{};
    out<reference> result{};
    std::uint16_t pool_index = 0;
    std::uint16_t dimensions = 0;
    low_ptr<java_class> type{};
    std::uint32_t site = 0;
    void operands(auto visit) const {
        visit(result, pool_index);
        for (const in<int32>& length : lengths()) visit(length);
    }

    std::span<const in<int32>> lengths() const { return {reinterpret_cast<const in<int32>*>(this + 1), dimensions}; }
    std::size_t size() const { return align_up(sizeof(*this) + lengths().size_bytes(), 4); }

    flow execute(machine auto& m) const { return m.perform_in_runtime(); }
};

/// A test of null resolves nothing, so this and `instance_of` are never marked unresolved: their `type` is null
/// instead.
struct check_cast {
    static constexpr std::string_view name = "check_cast";
    header head{};
    in<reference> source{};
    std::uint16_t pool_index = 0;
    low_ptr<java_class> type{};
    void operands(auto visit) const { visit(source, pool_index); }

    flow execute(machine auto& m) const {
        return m.check_cast(m.read(source), type.acquire()) ? flow::next : flow::leave;
    }
};

struct instance_of {
    static constexpr std::string_view name = "instance_of";
    header head{};
    out<int32> result{};
    in<reference> source{};
    std::uint16_t pool_index = 0;
    low_ptr<java_class> type{};
    void operands(auto visit) const { visit(result, source, pool_index); }

    flow execute(machine auto& m) const { return m.test_instance(result, m.read(source), type.acquire()); }
};

struct alignas(4) check_non_null {
    static constexpr std::string_view name = "check_non_null";
    header head{};
    in<reference> source{};
    void operands(auto visit) const { visit(source); }

    flow execute(machine auto& m) const { return m.check_non_null(m.read(source)) ? flow::next : flow::leave; }
};

/// The mirror of the class of an object that is not null.
struct alignas(4) get_class {
    static constexpr std::string_view name = "get_class";
    static constexpr bool pure = true;
    header head{};
    out<reference> result{};
    in<reference> source{};
    void operands(auto visit) const { visit(result, source); }

    flow execute(machine auto& m) const { return m.write(result, m.mirror_of(m.read(source))); }
};

struct alignas(4) current_thread {
    static constexpr std::string_view name = "current_thread";
    static constexpr bool pure = true;
    header head{};
    out<reference> result{};
    void operands(auto visit) const { visit(result); }

    flow execute(machine auto& m) const { return m.write(result, m.current_thread()); }
};

template <bool Enters>
struct alignas(4) monitor {
    static constexpr std::string_view name = Enters ? "monitor_enter" : "monitor_exit";
    header head{};
    in<reference> source{};
    void operands(auto visit) const { visit(source); }

    flow execute(machine auto& m) const {
        const auto target = m.read(source);
        if (!m.check_non_null(target)) return flow::leave;
        return Enters ? m.lock(target) : m.unlock(target);
    }
};

using monitor_enter = monitor<true>;
using monitor_exit = monitor<false>;

}  // namespace vmkit::code::op
