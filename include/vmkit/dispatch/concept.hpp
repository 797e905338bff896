#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>

#include <vmkit/code/operands.hpp>
#include <vmkit/runtime/fwd.hpp>

namespace vmkit::dispatch {

struct axis {};

using code::code_pointer;

/// Opcodes from here up to twice this all mean `step<unresolved>`.
constexpr std::size_t unresolved = code::header::unresolved;

[[gnu::always_inline]] inline std::uint16_t opcode_at(code_pointer pc) {
    return code::instruction_at<code::header>(pc).load();
}

/// What a policy is given to run. `step` performs one instruction, and returns false when the loop is to end.
struct handlers_archetype {
    template <std::size_t Opcode>
    static bool step(code_pointer& pc, frame*& fp, thread& self);
};

/// Decides how the interpreter reaches the next instruction. It holds no semantics.
///
/// `run<Handlers>(pc, fp, self, opcode)` calls `Handlers::step<opcode>`, then the step for `opcode_at(pc)`, and so on
/// until one returns false. Each step gets the `pc` and `fp` that the last one left. However long it runs, it takes a
/// bounded amount of the C++ stack.
///
/// `testing::check_dispatch` tests these laws.
template <class Dispatch>
concept policy = std::default_initializable<Dispatch> && std::same_as<typename Dispatch::axis, axis> &&
                 requires(code_pointer pc, frame* fp, thread& self, std::uint16_t opcode) {
                     { Dispatch::name() } -> std::same_as<std::string>;
                     Dispatch::template run<handlers_archetype>(pc, fp, self, opcode);
                 };

}  // namespace vmkit::dispatch

// Neither `case` labels nor the labels of a computed goto can come from a template, so VMKIT_EACH_OPCODE spells out the
// opcodes below `unresolved`.
// clang-format off
#define VMKIT_SIXTEEN_OPCODES(EACH, high)                   \
    EACH(high##0) EACH(high##1) EACH(high##2) EACH(high##3) \
    EACH(high##4) EACH(high##5) EACH(high##6) EACH(high##7) \
    EACH(high##8) EACH(high##9) EACH(high##a) EACH(high##b) \
    EACH(high##c) EACH(high##d) EACH(high##e) EACH(high##f)
#define VMKIT_256_OPCODES(EACH, high)                                         \
    VMKIT_SIXTEEN_OPCODES(EACH, high##0) VMKIT_SIXTEEN_OPCODES(EACH, high##1) \
    VMKIT_SIXTEEN_OPCODES(EACH, high##2) VMKIT_SIXTEEN_OPCODES(EACH, high##3) \
    VMKIT_SIXTEEN_OPCODES(EACH, high##4) VMKIT_SIXTEEN_OPCODES(EACH, high##5) \
    VMKIT_SIXTEEN_OPCODES(EACH, high##6) VMKIT_SIXTEEN_OPCODES(EACH, high##7) \
    VMKIT_SIXTEEN_OPCODES(EACH, high##8) VMKIT_SIXTEEN_OPCODES(EACH, high##9) \
    VMKIT_SIXTEEN_OPCODES(EACH, high##a) VMKIT_SIXTEEN_OPCODES(EACH, high##b) \
    VMKIT_SIXTEEN_OPCODES(EACH, high##c) VMKIT_SIXTEEN_OPCODES(EACH, high##d) \
    VMKIT_SIXTEEN_OPCODES(EACH, high##e) VMKIT_SIXTEEN_OPCODES(EACH, high##f)
#define VMKIT_EACH_OPCODE(EACH) VMKIT_256_OPCODES(EACH, 0x0) VMKIT_256_OPCODES(EACH, 0x1)
// clang-format on
