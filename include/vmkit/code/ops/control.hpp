#pragma once

#include <span>
#include <string_view>

#include <vmkit/code/machine.hpp>

/// Branches, returns and exceptions.
namespace vmkit::code::op {

constexpr std::string_view branch_names[] = {"if_equal",   "if_not_equal",    "if_less", "if_greater_or_equal",
                                             "if_greater", "if_less_or_equal"};

template <class T, condition Test>
struct branch {
    static constexpr std::string_view name = branch_names[static_cast<int>(Test)];
    static constexpr bool pure = true;
    header head{};
    in<T> left{};
    in<T> right{};
    destination to{};
    void operands(auto visit) const { visit(left, right, to); }

    flow execute(machine auto& m) const { return m.branch(Test, m.read(left), m.read(right), to); }
};

/// A reference is compared with null.
template <class T, condition Test>
struct branch_constant {
    static constexpr std::string_view name = branch_names[static_cast<int>(Test)];
    static constexpr bool pure = true;
    header head{};
    in<T> left{};
    int32 right = 0;
    destination to{};
    void operands(auto visit) const { visit(left, right, to); }

    flow execute(machine auto& m) const {
        if constexpr (std::same_as<T, reference>) {
            return m.branch(Test, m.read(left), m.constant(reference{}), to);
        } else {
            return m.branch(Test, m.read(left), m.constant(T{right}), to);
        }
    }
};

struct jump {
    static constexpr std::string_view name = "jump";
    static constexpr bool pure = true;
    static constexpr bool ends_flow = true;
    header head{};
    destination to{};
    void operands(auto visit) const { visit(to); }

    flow execute(machine auto& m) const { return m.jump(to); }
};

struct switch_case {
    int32 key;
    destination to;
};

/// Its cases follow it, sorted by key. `Dense` keys are consecutive.
template <bool Dense>
struct switch_on {
    static constexpr std::string_view name = Dense ? "table_switch" : "lookup_switch";
    static constexpr bool pure = true;
    static constexpr bool ends_flow = true;
    header head{};
    in<int32> key{};
    std::uint32_t case_count = 0;
    destination otherwise{};
    void operands(auto visit) const {
        visit(key, otherwise);
        for (const switch_case& each : cases()) visit(each.key, each.to);
    }

    std::span<const switch_case> cases() const { return {reinterpret_cast<const switch_case*>(this + 1), case_count}; }
    std::size_t size() const { return sizeof(*this) + cases().size_bytes(); }

    flow execute(machine auto& m) const {
        if constexpr (Dense) {
            return m.jump_by_table(m.read(key), cases(), otherwise);
        } else {
            return m.jump_by_search(m.read(key), cases(), otherwise);
        }
    }
};

/// Stands in every cycle. It polls, counts, and is where a running frame can move into machine code.
struct alignas(4) loop {
    static constexpr std::string_view name = "loop";
    header head{};
    void operands(auto) const {}

    flow execute(machine auto& m) const { return m.start_iteration(); }
};

struct alignas(4) return_value {
    static constexpr std::string_view name = "return";
    static constexpr bool pure = true;
    static constexpr bool ends_flow = true;
    header head{};
    in<any> source{};
    void operands(auto visit) const { visit(source); }

    flow execute(machine auto& m) const { return m.return_from(source); }
};

struct alignas(4) return_void {
    static constexpr std::string_view name = "return_void";
    static constexpr bool pure = true;
    static constexpr bool ends_flow = true;
    header head{};
    void operands(auto) const {}

    flow execute(machine auto& m) const { return m.return_from(); }
};

struct alignas(4) throw_exception {
    static constexpr std::string_view name = "throw";
    static constexpr bool ends_flow = true;
    header head{};
    in<reference> source{};
    void operands(auto visit) const { visit(source); }

    flow execute(machine auto& m) const {
        const auto exception = m.read(source);
        if (!m.check_non_null(exception)) return flow::leave;
        return m.raise(exception);
    }
};

/// Starts a handler.
struct alignas(4) catch_exception {
    static constexpr std::string_view name = "catch";
    static constexpr bool pure = true;
    header head{};
    out<reference> result{};
    void operands(auto visit) const { visit(result); }

    flow execute(machine auto& m) const { return m.write(result, m.take_exception()); }
};

}  // namespace vmkit::code::op
