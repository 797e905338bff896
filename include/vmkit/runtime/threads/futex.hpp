#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <limits>

namespace vmkit {

using deadline = std::chrono::steady_clock::time_point;
constexpr deadline no_deadline = deadline::max();

/// A delay too long for the clock is no deadline at all.
template <class Unit>
deadline deadline_after(Unit delay) {
    const deadline now = std::chrono::steady_clock::now();
    return delay < std::chrono::duration_cast<Unit>(no_deadline - now) ? now + delay : no_deadline;
}

inline bool has_passed(deadline limit) { return limit != no_deadline && std::chrono::steady_clock::now() >= limit; }

inline void spin_pause() { __builtin_ia32_pause(); }

/// Sleeping on a word. `std::atomic::wait` would do, if it had a time limit.
namespace futex {

using word = std::atomic<std::uint32_t>;

/// Sleeps while `watched` holds `expected`, and may return for no reason. The caller looks again at the word and the
/// clock, which tell it all that the system call's result could.
inline void wait(word& watched, std::uint32_t expected, deadline limit = no_deadline) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(limit.time_since_epoch());
    const timespec until{seconds.count(), (limit.time_since_epoch() - seconds).count()};
    ::syscall(SYS_futex, &watched, FUTEX_WAIT_BITSET_PRIVATE, expected, limit == no_deadline ? nullptr : &until,
              nullptr, FUTEX_BITSET_MATCH_ANY);
}

// Waking fails only for a word that is not aligned.

inline void wake_one(word& watched) { ::syscall(SYS_futex, &watched, FUTEX_WAKE_PRIVATE, 1); }

inline void wake_all(word& watched) {
    ::syscall(SYS_futex, &watched, FUTEX_WAKE_PRIVATE, std::numeric_limits<int>::max());
}

}  // namespace futex
}  // namespace vmkit
