#pragma once

#include <concepts>
#include <cstdint>

#include <vmkit/code/arithmetic.hpp>
#include <vmkit/code/memory_order.hpp>
#include <vmkit/code/operands.hpp>

namespace vmkit::code {

/// Where control goes when an instruction has run.
enum class flow : std::uint8_t {
    next,
    /// The machine has gone elsewhere: a branch, a call, a return.
    moved,
    /// The machine cannot go on by itself, and has noted why. The instruction has had no effect.
    leave,
};

/// What an instruction's meaning is written over. The interpreter's machine performs each primitive, and a compiler's
/// emits it; values, such as the result of `read`, are of the machine's own types.
///
/// A primitive that returns bool is a check. On false the instruction returns `flow::leave` at once, having changed
/// nothing. An emitting machine answers true, and emits the way out itself.
///
/// The concept names the primitives that all families use; `interpreter::machine` is the full list, in its simplest
/// form.
template <class Machine>
concept machine = requires(Machine& m, in<int32> source, out<int32> result, in<reference> holder, destination to) {
    { m.write(result, m.apply(arithmetic::add{}, m.read(source), m.constant(int32{}))) } -> std::same_as<flow>;
    { m.check_non_null(m.read(holder)) } -> std::same_as<bool>;
    { m.jump(to) } -> std::same_as<flow>;
    { m.perform_in_runtime() } -> std::same_as<flow>;
};

/// Names the type that memory holds, for `load` and `store`. Storing a `bool` keeps the lowest bit.
template <class Stored>
struct stored_as {};

}  // namespace vmkit::code
