#pragma once

#include <cstdint>

#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// Positive, and the same for the object's life. Never collects. Throws std::bad_alloc.
std::int32_t identity_hash(thread& self, object* target);
/// The same, or zero where that would throw.
std::int32_t try_identity_hash(thread& self, object* target) noexcept;

}  // namespace vmkit
