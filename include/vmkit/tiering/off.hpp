#pragma once

#include <vmkit/tiering/mixed.hpp>

namespace vmkit::tiering {

/// Compiles only what `vm.compile` names.
struct off {
    using axis = tiering::axis;
    static std::string name() { return "tiering::off"; }

    static constexpr bool waits = true;
    static std::uint32_t calls_before_compiling(unsigned /*tier*/) { return never_hot; }
    static std::uint32_t exits_before_recompiling(unsigned compilations) {
        return mixed<>::exits_before_recompiling(compilations);
    }
};

}  // namespace vmkit::tiering
