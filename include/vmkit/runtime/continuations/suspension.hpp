#pragma once

#include <cstdint>
#include <string_view>

#include <vmkit/runtime/threads/thread.hpp>

/// For the C++ side of a builtin or a native method, which is the thread's top frame.
namespace vmkit {

/// What keeps a call on its thread.
enum class pin : std::uint8_t {
    none,
    no_continuation,
    /// The continuation has entered a monitor, and not yet exited it.
    monitor,
    /// Native code or the VM has called Java, and waits for it to return. Or a JNI critical section is open.
    native_frame,
    class_initializer,
};

std::string_view describe(pin reason);

/// Why the current continuation cannot be suspended here. Never collects.
pin why_pinned(thread& self);

/// Unless it is pinned, has the current continuation suspend *when this method returns*. The method's result is then
/// ignored; if it throws instead, nothing is suspended. Never collects. Throws std::bad_alloc.
[[nodiscard]] pin try_suspend(thread& self);

/// The same, but a refusal is an IllegalStateException that gives the reason.
void suspend(thread& self);

}  // namespace vmkit
