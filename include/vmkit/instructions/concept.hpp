#pragma once

#include <concepts>
#include <string>

#include <vmkit/code/instruction_set.hpp>

namespace vmkit::instructions {

struct axis {};

/// Decides which instructions the interpreter has handlers for.
///
/// `set` is a `type_list` as long as `code::instruction_set`. The type at each opcode has the size, the operands and
/// the meaning of the stock one, since the translator and the compilers speak those; it may get its result another way.
///
/// `testing::check_instructions` tests these laws, as far as they can be.
template <class Instructions>
concept policy = std::default_initializable<Instructions> && std::same_as<typename Instructions::axis, axis> &&
                 Instructions::set::size == code::instruction_set::size && requires {
                     { Instructions::name() } -> std::same_as<std::string>;
                 };

}  // namespace vmkit::instructions
