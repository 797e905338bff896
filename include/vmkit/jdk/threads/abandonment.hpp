#pragma once

#include <vmkit/runtime/continuations/continuation.hpp>

namespace vmkit::jdk {

/// Unwinds a suspended continuation by a cancellation, so that its `finally` blocks run. The caller is running. Frames
/// that do not fit on its stack stay suspended.
void abandon(thread& self, continuation& suspended) noexcept;

}  // namespace vmkit::jdk
