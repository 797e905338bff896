#pragma once

#include <vmkit/inlining/concept.hpp>

namespace vmkit::inlining {

/// Refuses every call that it is asked about.
struct off {
    using axis = inlining::axis;
    static std::string name() { return "inlining::off"; }

    static verdict decide(const call& /*site*/) { return verdict::refuse("inlining is off"); }
};

}  // namespace vmkit::inlining
