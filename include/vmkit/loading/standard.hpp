#pragma once

#include <vmkit/loading/concept.hpp>

namespace vmkit::loading {

/// The JDK's own application loader, over the class path and the module path as given.
struct standard {
    using axis = loading::axis;
    static std::string name() { return "loading::standard"; }
    static void configure(options&) {}
};

}  // namespace vmkit::loading
