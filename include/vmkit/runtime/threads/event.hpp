#pragma once

#include <vmkit/runtime/threads/futex.hpp>

namespace vmkit {

/// A permit that any thread gives and one thread takes. Giving it twice is giving it once.
class event {
public:
    void signal() {
        if (state_.exchange(signalled) == asleep) futex::wake_one(state_);
    }

    /// Takes the permit if it is there.
    bool try_take() { return state_.exchange(empty) == signalled; }

    /// Takes the permit, unless the deadline comes first.
    bool wait(deadline limit = no_deadline) {
        std::uint32_t expected = empty;
        if (state_.compare_exchange_strong(expected, asleep)) {
            while (state_.load() == asleep && !has_passed(limit)) futex::wait(state_, asleep, limit);
        }
        return try_take();
    }

private:
    enum : std::uint32_t { empty, signalled, asleep };

    futex::word state_{empty};
};

}  // namespace vmkit
