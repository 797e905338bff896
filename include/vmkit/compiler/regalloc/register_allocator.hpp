#pragma once

#include <concepts>
#include <string>

#include <vmkit/compiler/regalloc/program.hpp>

namespace vmkit::compiler::regalloc {

struct machine_description {
    register_set usable;
    /// Those that calls of C functions keep.
    register_set preserved;
    /// Slots are taken from this one downwards.
    std::int32_t first_slot;
};

/// Gives each operand, result and temporary of a `program` its place, and adds the transfers between places. A place
/// holds one value at a time. Several threads may be in `allocate` at once.
///
/// - Registers are `usable` and of their value's kind. A parameter's slot is its node's `number`. Any other value's
///   lies from `lowest_slot` to `first_slot`, or is that of a dead parameter.
/// - On every path, each operand and each transfer finds its value where it reads it. An edge gives each phi its input.
/// - An operand that needs a register has one. Unless it may be `anywhere`, that is not `clobbered`.
/// - An instruction has as many `temporaries` as it asks for. None is clobbered or holds an operand.
/// - A result keeps the register that it was given. Otherwise it takes none that is clobbered or holds a late operand
///   or a value of the state. It takes a temporary only if no other register is left.
/// - Each value of an instruction's state survives the instruction: in the register that `held` names, or else at home.
/// - If the instruction `may_collect`, the collector updates only what `held` and `references_at_home` name, and the
///   homes of `held` values that are not dirty. Each of those places holds its value and is named once.
///
/// `allocate_and_check` tests these laws on each compilation. An allocator that says `is_trusted` is checked only under
/// -XX:+VerifyIR.
template <class Allocator>
concept register_allocator = requires(program& code, const machine_description& machine) {
    { Allocator::name() } -> std::same_as<std::string>;
    Allocator::allocate(code, machine);
};

/// A `register_allocator`, as a value.
struct allocation_rule {
    std::string (*name)();
    void (*allocate)(program&, const machine_description&);
    bool is_trusted;
};

template <class Allocator>
concept trusted_allocator = Allocator::is_trusted;

template <register_allocator Allocator>
constexpr allocation_rule rule_of{
    [] { return Allocator::name(); },
    [](program& code, const machine_description& machine) { Allocator::allocate(code, machine); },
    trusted_allocator<Allocator>};

}  // namespace vmkit::compiler::regalloc
