#pragma once

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/object.hpp>

namespace vmkit::compiler {

/// What one piece of machine code has built into it. The compiler fills it, and it then lives as long as the code.
/// The calling thread is running. Nothing here collects.
class embedded_state {
public:
    /// A cell below 2 GiB that follows the object: the same cell for the same object.
    root_cell& hold(object* constant);

    /// The code names this class or one of its methods. The class stays while the compilation lasts; if it is unloaded
    /// later, the code goes with it.
    void keep(const java_class& named);

    /// If no loaded class overrides the method, returns true, and the code is given up before one can be used.
    bool assume_not_overridden(const method& called);

    /// The code is given up when the call site in `site` gets another target than the one in `target`.
    void assume_target(root_cell& site, root_cell& target);
};

}  // namespace vmkit::compiler
