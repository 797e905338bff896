#pragma once

#include <algorithm>

#include <vmkit/support/concat.hpp>
#include <vmkit/tiering/concept.hpp>

namespace vmkit::tiering {

/// Interprets a method until it is hot.
template <std::uint32_t Calls = 200, std::uint32_t Exits = 50>
struct mixed {
    using axis = tiering::axis;
    static std::string name() { return concat("tiering::mixed<", Calls, ", ", Exits, ">"); }

    static constexpr std::uint32_t calls_before_compiling = Calls;

    /// A method that keeps finding new paths waits longer each time.
    static std::uint32_t exits_before_recompiling(unsigned compilations) {
        return Exits << std::min(compilations - 1, 8U);
    }
};

}  // namespace vmkit::tiering
