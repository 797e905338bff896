#pragma once

#include <vmkit/jit/concept.hpp>

namespace vmkit::jit {

/// Everything is interpreted.
struct none {
    using axis = jit::axis;
    static std::string name() { return "jit::none"; }
    static constexpr bool compiles = false;
};

}  // namespace vmkit::jit
