#pragma once

#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>

/// Nothing can be thrown from the middle of a memory access. So its failure is delivered as a cancellation is: at the
/// next call or back edge that is within no new shield.
namespace vmkit {

inline bool has_memory_fault(const thread& self) { return self.control->fault_shield_depth.load() >= 0; }

inline bool is_memory_fault_due(const thread& self) {
    return self.control->fault_shield_depth.load() >= static_cast<int>(self.shield_depth);
}

/// For a signal handler on that thread.
inline void note_memory_fault(thread& self) {
    self.control->fault_shield_depth.store(static_cast<int>(self.shield_depth));
    self.is_cancelling.store(true);
    request_poll(self);
}

/// Throws the InternalError of a fault that is due.
[[noreturn]] void throw_memory_fault(thread& self);

}  // namespace vmkit
