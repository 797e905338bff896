#pragma once

#include <stdexcept>

namespace vmkit {

/// Anything that stops a VM from starting: a bad option, a missing JDK, a heap that cannot be reserved.
/// `what()` is a complete message for the user.
class startup_error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The heap cannot lie where the layout's references reach. A composition with wider ones may still start.
class heap_does_not_fit : public startup_error {
public:
    using startup_error::startup_error;
};

}  // namespace vmkit
