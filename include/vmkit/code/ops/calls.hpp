#pragma once

#include <span>
#include <string_view>

#include <vmkit/code/machine.hpp>

namespace vmkit::code {

/// How a call finds its method.
enum class call_kind : std::uint8_t {
    /// `target` is the method.
    static_method,
    /// The same, with a receiver.
    direct,
    /// `target` is an index into the receiver's vtable.
    by_vtable,
    /// `target` is an interface_selector.
    by_selector,
    /// invokeBasic: the first argument is a method handle.
    handle,
    /// linkToStatic: the last argument is a MemberName, which the callee ignores.
    static_member,
    /// linkToSpecial.
    direct_member,
    /// linkToVirtual and linkToInterface.
    virtual_member,
};

/// The operands of every call. Its argument registers follow it, three and then `extra_pairs` pairs, padded with
/// `no_register`, so that the interpreter copies most lists with no loop. Last comes the register for the result: while
/// the callee runs, the caller's pc points at that.
struct call_site {
    static constexpr std::uint32_t polymorphic = 1;
    static constexpr unsigned least_arguments = 3;

    header head{};
    std::uint16_t pool_index = 0;
    std::uint32_t target = 0;
    /// The inline cache: the one method (by vtable) or class (by selector) seen so far, or 0, or `polymorphic`.
    mutable std::uint32_t seen = 0;
    /// The slot at which the interpreter puts the callee's frame.
    reg callee_frame = 0;
    std::uint8_t extra_pairs = 0;
    bool returns_reference = false;

    std::span<const in<any>> padded_arguments() const {
        return {reinterpret_cast<const in<any>*>(this + 1), least_arguments + std::size_t{2} * extra_pairs};
    }
    std::span<const in<any>> arguments() const {
        auto all = padded_arguments();
        while (!all.empty() && all.back().slot == no_register) all = all.first(all.size() - 1);
        return all;
    }
    in<reference> receiver() const { return padded_arguments().front().slot; }
    in<reference> member_name() const { return arguments().back().slot; }
    const reg& result() const { return reinterpret_cast<const reg*>(this + 1)[padded_arguments().size()]; }
    std::size_t size() const { return sizeof(*this) + padded_arguments().size_bytes() + sizeof(reg); }

    void operands(auto visit) const {
        if (returns_reference) {
            visit(out<reference>{result()});
        } else {
            visit(out<any>{result()});
        }
        visit(pool_index);
        for (const in<any>& argument : arguments()) visit(argument);
    }
};

}  // namespace vmkit::code

namespace vmkit::code::op {

constexpr std::string_view call_names[] = {"call_static",        "call_direct",        "call_virtual",
                                           "call_interface",     "call_handle",        "call_static_member",
                                           "call_direct_member", "call_virtual_member"};

template <call_kind Kind>
struct call : call_site {
    static constexpr std::string_view name = call_names[static_cast<int>(Kind)];

    flow execute(machine auto& m) const {
        using enum call_kind;
        if constexpr (Kind != static_method && Kind != static_member) {
            if (!m.check_non_null(m.read(receiver()))) return flow::leave;
        }
        if constexpr (Kind == static_method || Kind == direct) return m.call_direct(*this);
        if constexpr (Kind == by_vtable) return m.call_by_vtable(*this);
        if constexpr (Kind == by_selector) return m.call_by_selector(*this);
        if constexpr (Kind == handle) return m.call_handle(*this);
        if constexpr (Kind == static_member || Kind == direct_member) return m.call_member(*this);
        if constexpr (Kind == virtual_member) return m.call_virtual_member(*this);
    }
};

/// The body of a method that the VM has in C++, or of a JNI method. It works on the frame's arguments.
template <class Result>
struct call_builtin {
    static constexpr std::string_view name = "call_builtin";
    header head{};
    out<Result> result{};
    immediate<address> function{};
    void operands(auto visit) const { visit(result); }

    flow execute(machine auto& m) const { return m.call_builtin(result, function.get()); }
};

}  // namespace vmkit::code::op
