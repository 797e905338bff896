#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <vmkit/code/instruction_set.hpp>

namespace vmkit::code {

/// Instructions that follow each other in a method's code, and share one handler in the interpreter.
template <class... Parts>
struct sequence {};

constexpr std::size_t most_parts = 8;
constexpr std::size_t most_sequences = header::unresolved - header::first_fused;

template <class Op>
concept has_variable_size = requires(const Op& instruction) { instruction.size(); };

template <class Op>
concept stock_instruction = requires { vmkit::detail::number_of<Op>(vmkit::detail::numbering(instruction_set{})); };

/// Calls and switches are of variable size, and so is `new_multi_array`, which always leaves for the runtime.
template <class Op>
constexpr bool can_go_on = !ends_flow<Op> && !has_variable_size<Op>;

/// Why a type cannot be fused.
enum class sequence_fault : std::uint8_t { none, not_a_sequence, wrong_length, unknown_part, stops_early };

template <class Type>
constexpr sequence_fault fault_of = sequence_fault::not_a_sequence;

template <class... Parts>
constexpr sequence_fault fault_of<sequence<Parts...>> = [] {
    if (sizeof...(Parts) < 2 || sizeof...(Parts) > most_parts) return sequence_fault::wrong_length;
    if (!(stock_instruction<Parts> && ...)) return sequence_fault::unknown_part;
    const std::array<bool, sizeof...(Parts)> goes_on{can_go_on<Parts>...};
    for (std::size_t part = 0; part + 1 < goes_on.size(); ++part) {
        if (!goes_on[part]) return sequence_fault::stops_early;
    }
    return sequence_fault::none;
}();

}  // namespace vmkit::code
