#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include <vmkit/code/sequence.hpp>

/// A list of sequences that cannot be fused stops at one static_assert, in a template whose argument is the first
/// sequence at fault. An empty list then stands in, so that no other error follows.
namespace vmkit::instructions {

template <class Sequence, code::sequence_fault Fault = code::fault_of<Sequence>>
struct cannot_fuse {
    using enum code::sequence_fault;
    static_assert(Fault != not_a_sequence, "vmkit: only an instructions::sequence<...> can be fused");
    static_assert(Fault != wrong_length, "vmkit: a sequence has from 2 to 8 parts");
    static_assert(Fault != unknown_part, "vmkit: a part of this sequence is not in code::instruction_set");
    static_assert(Fault != stops_early,
                  "vmkit: a call, jump, switch, return, throw or new_multi_array can only be a sequence's last part, "
                  "since the interpreter does not go straight on from it");
};

template <std::size_t Count>
struct too_many_sequences {
    static_assert(Count <= code::most_sequences, "vmkit: an instruction's header can name at most 256 sequences");
};

template <class... Sequences>
constexpr std::size_t first_at_fault() {
    const std::array<code::sequence_fault, sizeof...(Sequences)> faults{code::fault_of<Sequences>...};
    std::size_t index = 0;
    while (index < faults.size() && faults[index] == code::sequence_fault::none) ++index;
    return index;
}

template <class... Sequences>
constexpr auto checked(type_list<Sequences...> given) {
    constexpr std::size_t culprit = first_at_fault<Sequences...>();
    if constexpr (culprit < sizeof...(Sequences)) {
        static_cast<void>(sizeof(cannot_fuse<type_at<type_list<Sequences...>, culprit>>));
        return type_list<>{};
    } else if constexpr (sizeof...(Sequences) > code::most_sequences) {
        static_cast<void>(sizeof(too_many_sequences<sizeof...(Sequences)>));
        return type_list<>{};
    } else {
        return given;
    }
}

}  // namespace vmkit::instructions
