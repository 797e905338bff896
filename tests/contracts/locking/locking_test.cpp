#include <cstdint>
#include <string>

#include <catch2/catch.hpp>

#include <vmkit/layout/tiny.hpp>
#include <vmkit/locking/table.hpp>
#include <vmkit/locking/thin.hpp>
#include <vmkit/testing/locking_contract.hpp>

#include "contracts/nameless.hpp"

using namespace vmkit;

TEMPLATE_TEST_CASE("a stock locking policy keeps the contract", "", locking::thin, locking::table) {
    CHECK(testing::check_locking<TestType>().text() == "");
    CHECK(testing::check_locking<TestType, layout::tiny>().text() == "");
}

namespace broken_locks {

struct never_wakes : locking::thin_locks {
    static void release(mutator&, object* target, lock_sleepers&) { target->status_word &= ~status::lock_mask; }
};

struct never_waits : locking::thin_locks {
    static void acquire(lock_request&) {}
};

struct never_releases : locking::thin_locks {
    static bool try_release(auto&, auto, auto) { return true; }
};

struct always_enters : locking::thin_locks {
    static bool try_acquire(auto&, auto, auto) { return true; }
};

struct wipes_the_hash : locking::thin_locks {
    static bool try_release(auto& m, auto, auto target) {
        m.store32(target, m.constant(0));
        return true;
    }
};

struct sets_both_bits : locking::thin_locks {
    static bool try_acquire(auto& m, auto, auto target) {
        const auto seen = m.load32(target);
        return m.check((seen & status::lock_mask) == 0) &&
               m.check(m.compare_and_swap32(target, seen, seen | status::lock_mask) == seen);
    }
};

struct gives_up_too_late : locking::thin_locks {
    static bool try_acquire(auto& m, auto, auto target) {
        return m.check((m.fetch_add32(target, m.constant(1)) & 1) == 0);
    }
};

struct forgets_to_rehash : locking::table_locks {
    static void objects_moved(held_objects) {}
};

template <class Locks>
struct policy_of : locking::thin {
    template <class Layout>
    using locks = Locks;
};

template <class Locks>
std::string violations() {
    return testing::check_locking<policy_of<Locks>>().text();
}

TEST_CASE("the contract catches a broken lock") {
    CHECK(testing::check_locking<nameless<locking::thin>>().text() == "it has a name\n");
    CHECK(violations<never_wakes>() == "no thread stays asleep on a free lock\n");
    CHECK(violations<never_waits>() == "`acquire` waits for a lock that is held\n");
    CHECK(violations<never_releases>() == "a free lock can be acquired\n");
    CHECK(violations<always_enters>() == "`try_acquire` gives up on a lock that is held\n");
    CHECK_THAT(violations<wipes_the_hash>(), Catch::StartsWith("a lock changes only its own bits of the header\n"));
    CHECK(violations<sets_both_bits>() == "a locked object does not look forwarded\n");
    CHECK(violations<gives_up_too_late>() == "`check` gives up only before the first store\n");
    CHECK(violations<forgets_to_rehash>() == "a lock stays held when its object moves\n");
}

}  // namespace broken_locks
