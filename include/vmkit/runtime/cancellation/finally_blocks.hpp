#pragma once

#include <cstdint>

#include <vmkit/runtime/fwd.hpp>

/// A cancellation that `waits_for_finally` is not due while a `finally` block that it has reached is running. So that
/// block may take any time, and may block.
///
/// Bytecode has no such blocks, only handlers. A method's *finally code* is what only an exception can lead to, by way
/// of a handler that catches everything, that throws again, or that has a `finally` of its own. A handler that merely
/// swallows the cancellation is none of these.
namespace vmkit {

/// Whether the frame that last entered its finally code is still in there, at or below `newest`. The thread is the
/// caller, or stopped.
bool is_in_finally(const thread& asked, frame* newest);

/// Hears that a handler is about to run in an interpreted frame. Returns whether it is finally code.
bool enter_finally(thread& self, frame& catcher, std::uint32_t handler_offset);

/// At a poll within a `finally` block. Lets one that takes long run as machine code, until the next `request_poll`.
void pace_finally(thread& self);

}  // namespace vmkit
