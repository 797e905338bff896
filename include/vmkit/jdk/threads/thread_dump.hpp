#pragma once

#include <string>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::jdk {

/// What Ctrl-\ prints: each thread's name, state and stack.
std::string thread_dump(thread& self);

}  // namespace vmkit::jdk
