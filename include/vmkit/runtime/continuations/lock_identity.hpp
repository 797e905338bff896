#pragma once

#include <cstdint>

#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// Makes a continuation's own Thread another owner of monitors than its carrier. It holds none while it is suspended,
/// so it needs a lock id only while it runs, and their number does not limit that of continuations.
class lock_identity {
public:
    /// Throws std::bad_alloc when every lock id is taken.
    void assume(thread& self);
    /// Also releases what JNI's MonitorEnter still holds, as the end of any thread does. Never collects.
    void give_up(thread& self, int carriers_unscoped_locks) noexcept;

private:
    thread_control* borrowed_ = nullptr;
    std::uint32_t carriers_word_ = 0;
};

}  // namespace vmkit
