#pragma once

#include <stdexcept>

namespace vmkit {

/// Anything that stops a VM from starting: a bad option, a missing JDK, a heap that cannot be reserved.
/// `what()` is a complete message for the user.
class startup_error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace vmkit
