#pragma once

#include <optional>

#include <vmkit/code/machine.hpp>
#include <vmkit/compiler/baseline/frame_state.hpp>
#include <vmkit/compiler/baseline/scope.hpp>
#include <vmkit/compiler/x64/conventions.hpp>

namespace vmkit::compiler::x64::one_pass {

using namespace baseline;
using namespace Xbyak::util;
using code::flow;
using code::int32;
using code::int64;
using code::reference;
using Xbyak::Label;

constexpr Xbyak::CodeGenerator::LabelType near = Xbyak::CodeGenerator::T_NEAR;

/// A value that an instruction works on: whatever a slot has, or else a constant or a register of its own.
/// An int in a register has its upper half zero, and so has a float.
struct operand {
    std::optional<int> slot{};
    location at{};
    facts known{};
};

template <class T>
struct typed : operand {};

inline operand in_register(const Reg64& holder, facts known = {}) {
    return {.at = {residence::gpr, static_cast<std::uint8_t>(holder.getIdx())}, .known = known};
}

inline operand in_register(const Xmm& holder) {
    return {.at = {residence::xmm, static_cast<std::uint8_t>(holder.getIdx())}};
}

inline operand as_constant(std::uint64_t bits) { return {.at = {residence::constant, 0, bits}}; }

template <class T>
typed<T> typed_constant(T number) {
    if constexpr (std::same_as<T, code::any>) {
        return {as_constant(static_cast<std::uint64_t>(number))};
    } else {
        return {as_constant(value{number}.bits())};
    }
}

inline Xbyak::Reg sized(const Reg64& whole, bool is_wide) { return whole.changeBit(is_wide ? 64 : 32); }

}  // namespace vmkit::compiler::x64::one_pass
