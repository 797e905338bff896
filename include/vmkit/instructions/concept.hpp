#pragma once

#include <concepts>
#include <string>
#include <type_traits>

#include <vmkit/code/instruction_set.hpp>
#include <vmkit/instructions/sequence_checks.hpp>
#include <vmkit/support/member_name.hpp>

namespace vmkit::instructions {

struct axis {};

using code::sequence;

/// Decides which instructions the interpreter has handlers for.
///
/// - `set` is a `type_list` as long as `code::instruction_set`. The type at each opcode has the size, the operands and
///   the meaning of the stock one, since the translator and the compilers speak those; it may get its result another
///   way.
/// - `sequences`, if it has them, is a `type_list` of at most 256 `sequence`s, each of which gets one handler. A
///   sequence names from 2 to 8 stock instructions, and runs their counterparts in `set`. The interpreter can go
///   straight on from each but the last.
///
/// `testing::check_instructions` tests these laws, as far as they can be.
template <class Instructions>
concept policy = std::default_initializable<Instructions> && std::same_as<typename Instructions::axis, axis> &&
                 Instructions::set::size == code::instruction_set::size && requires {
                     { Instructions::name() } -> std::same_as<std::string>;
                 };

template <class Stock, class Own, class... Ops>
type_list<std::conditional_t<std::is_same_v<Ops, Stock>, Own, Ops>...> replace_in(type_list<Ops...>);

/// `Set`, with `Own` in the place of `Stock`.
template <code::stock_instruction Stock, class Own, class Set = code::instruction_set>
using replacing = decltype(replace_in<Stock, Own>(Set{}));

VMKIT_MEMBER_NAME(sequences);

template <class Instructions>
constexpr auto stated_sequences() {
    if constexpr (requires { typename Instructions::sequences; }) {
        return typename Instructions::sequences{};
    } else {
        static_assert(!has_member<Instructions, sequences_name>,
                      "vmkit: an instruction set's `sequences` is a public `using sequences = type_list<...>`");
        return type_list<>{};
    }
}

template <class Instructions>
using sequences_of = decltype(checked(stated_sequences<Instructions>()));

}  // namespace vmkit::instructions
