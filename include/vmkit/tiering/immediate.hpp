#pragma once

#include <algorithm>

#include <vmkit/tiering/concept.hpp>

namespace vmkit::tiering {

/// Moves a method up a tier after one run in each, and waits for the code. It is slow, and puts a short program through
/// every compiler.
struct immediate {
    using axis = tiering::axis;
    static std::string name() { return "tiering::immediate"; }

    static constexpr bool waits = true;
    static std::uint32_t calls_before_compiling(unsigned /*tier*/) { return 1; }
    static std::uint32_t exits_before_recompiling(unsigned compilations) {
        return 1U << std::min(compilations - 1, 14U);
    }
};

}  // namespace vmkit::tiering
