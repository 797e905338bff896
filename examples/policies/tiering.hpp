#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include <vmkit/tiering/concept.hpp>

namespace example {

/// For hunting a compiler's bug. The thread that finds a method hot waits for the code, so a program with one thread
/// gets the same methods compiled at the same calls in every run.
struct repeatable {
    using axis = vmkit::tiering::axis;
    static std::string name() { return "example::repeatable"; }

    static constexpr bool waits = true;

    /// 100 calls, and ten times as many for each further tier, within the bound that the laws set.
    static std::uint32_t calls_before_compiling(unsigned tier) {
        std::uint32_t calls = 100;
        for (unsigned below = 0; below < std::min(tier, 5U); ++below) calls *= 10;
        return calls;
    }

    /// Code that keeps reaching paths that it left out is made again, each time after a longer wait.
    static std::uint32_t exits_before_recompiling(unsigned compilations) { return 100 * compilations; }
};

}  // namespace example
