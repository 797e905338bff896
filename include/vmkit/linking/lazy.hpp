#pragma once

#include <vmkit/linking/concept.hpp>

namespace vmkit::linking {

/// Each reference resolves when an instruction first uses it, as in HotSpot.
struct lazy {
    using axis = linking::axis;
    static std::string name() { return "linking::lazy"; }
    static void class_linked(thread&, java_class&) {}
};

}  // namespace vmkit::linking
