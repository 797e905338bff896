#pragma once

#include <sched.h>
#include <unistd.h>

#include <vmkit/runtime/threads/futex.hpp>

namespace vmkit {

/// Spins only briefly, since the awaited thread may need this very processor.
void back_off_until(auto condition) {
    constexpr int spins = 100;
    constexpr int yields = 50;
    constexpr useconds_t nap = 50;
    for (long attempt = 0; !condition(); ++attempt) {
        if (attempt < spins) {
            spin_pause();
        } else if (attempt < spins + yields) {
            ::sched_yield();
        } else {
            ::usleep(nap);
        }
    }
}

}  // namespace vmkit
