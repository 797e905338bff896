#pragma once

#include <string>

#include <vmkit/linking/concept.hpp>
#include <vmkit/linking/early_resolver.hpp>

namespace vmkit::linking {

/// An application class resolves the classes, fields and methods that it names as soon as it is linked.
/// Errors and initialisation still happen at first use.
struct eager {
    using axis = linking::axis;
    static std::string name() { return "linking::eager"; }

    static void class_linked(thread& self, java_class& linked) {
        if (is_application_class(linked)) early_resolver{self, linked}.resolve_all();
    }
};

}  // namespace vmkit::linking
