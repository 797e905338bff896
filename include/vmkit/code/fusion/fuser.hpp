#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include <vmkit/code/body.hpp>
#include <vmkit/code/sequence.hpp>

namespace vmkit::code {

/// Finds sequences in register code, and has the first instruction of each name the sequence's handler.
///
/// Nothing else changes, so a branch into the middle finds an ordinary instruction, or the start of another sequence.
/// Only resolved instructions are fused, and those never change again, so threads may run the code meanwhile, and may
/// race to fuse it.
class fuser {
public:
    /// A sequence's number is its place in the list.
    template <class... Sequences>
    constexpr explicit fuser(type_list<Sequences...>) {
        const std::array<pattern, sizeof...(Sequences)> given{pattern_of(Sequences{})...};
        for (const pattern& each : given) {
            ++ending_in_[each.last_opcode()].end;
            longest_ = std::max(longest_, each.length);
        }
        std::uint16_t placed = 0;
        for (group& each : ending_in_) {
            each.begin = placed;
            placed += std::exchange(each.end, placed);
        }
        for (std::size_t number = 0; number < given.size(); ++number) {
            pattern& kept = patterns_[ending_in_[given[number].last_opcode()].end++];
            kept = given[number];
            kept.number = static_cast<std::uint8_t>(number);
        }
    }

    /// Gives each instruction of a method the longest sequence that starts there.
    void fuse_method(const body& code) const;
    /// Adds the sequences that the resolution of the instruction at `pc` has completed.
    void fuse_around(const body& code, code_pointer pc) const;

private:
    struct pattern {
        /// A byte each, with the last part's lowest.
        std::uint64_t opcodes = 0;
        std::uint64_t mask = 0;
        std::uint8_t length = 0;
        std::uint8_t number = 0;

        constexpr std::uint8_t last_opcode() const { return static_cast<std::uint8_t>(opcodes); }
    };

    struct group {
        std::uint16_t begin = 0;
        std::uint16_t end = 0;
    };

    class trail;

    template <class... Parts>
    static constexpr pattern pattern_of(sequence<Parts...>) {
        std::uint64_t opcodes = 0;
        ((opcodes = opcodes << 8U | opcode_of<Parts>), ...);
        return {opcodes, ~std::uint64_t{0} >> (64 - 8 * sizeof...(Parts)), sizeof...(Parts)};
    }

    /// Fuses the sequences that end where `passed` does, and have at least `shortest` parts.
    void fuse_ends(const trail& passed, unsigned shortest) const;

    std::array<group, instruction_set::size> ending_in_{};
    std::array<pattern, most_sequences> patterns_{};
    std::uint8_t longest_ = 2;
};

template <class Sequences>
inline constexpr fuser fuser_of{Sequences{}};

}  // namespace vmkit::code
