#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/locking/concept.hpp>
#include <vmkit/runtime/threads/futex.hpp>

namespace vmkit::locking {

/// A lock in two bits of the status word. Entering and exiting each take one compare-and-swap, unless a thread sleeps.
class thin_locks {
public:
    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] static bool try_acquire(Machine& m, Word /*self*/, Word target) {
        const Word seen = m.load32(target);
        return m.check((seen & status::lock_mask) == unlocked) &&
               m.check(m.compare_and_swap32(target, seen, seen + locked) == seen);
    }

    template <word_machine Machine, class Word = typename Machine::word>
    [[gnu::always_inline]] static bool try_release(Machine& m, Word /*self*/, Word target) {
        const Word seen = m.load32(target);
        return m.check((seen & status::lock_mask) == locked) &&
               m.check(m.compare_and_swap32(target, seen, seen - locked) == seen);
    }

    static void acquire(lock_request& request) {
        if (spin_for(request)) return;
        // Whoever gets the lock this way cannot tell whether others still sleep, and so must assume it.
        while (exchange_state(request.target(), contended) != unlocked) {
            request.allow_cancellation();
            request.sleep_if([&] { return (request.target()->status_word.load() & status::lock_mask) == contended; });
        }
    }

    static void release(mutator& /*self*/, object* target, lock_sleepers& sleepers) {
        if (exchange_state(target, unlocked) == contended) sleepers.wake_one(target);
    }

    static void objects_moved(held_objects) {}

private:
    static constexpr std::uint32_t unlocked = 0;
    static constexpr std::uint32_t locked = 1;
    /// Locked, and some thread may be asleep.
    static constexpr std::uint32_t contended = 2;

    static bool spin_for(const lock_request& request) {
        // A few microseconds: less than sleeping and being woken would cost.
        constexpr int spin_limit = 200;
        direct_words m{request.self()};
        const address target = address_of(request.target());
        for (int spins = 0; spins < spin_limit; ++spins) {
            if (try_acquire(m, address{0}, target)) return true;
            spin_pause();
        }
        return false;
    }

    static std::uint32_t exchange_state(object* target, std::uint32_t state) {
        std::uint32_t seen = target->status_word.load();
        while (!target->status_word.compare_exchange_weak(seen, (seen & ~status::lock_mask) | state)) continue;
        return seen & status::lock_mask;
    }
};

struct thin {
    using axis = locking::axis;
    static std::string name() { return "locking::thin"; }
    static constexpr bool needs_spare_word = false;

    template <class Layout>
    using locks = thin_locks;
};
static_assert(policy<thin>);

}  // namespace vmkit::locking
