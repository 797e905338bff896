#include <array>
#include <atomic>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/runtime/locks/monitor_table.hpp>
#include <vmkit/runtime/locks/monitors.hpp>

#include "bare_runtime.hpp"

using namespace vmkit;
using test::bare_runtime;

namespace {

std::uint32_t state_of(const object& target) { return status::state_of(target.status_word.load()); }

void deflate(thread& self) {
    stop_the_world(self, [&] { self.vm.monitors->deflate_idle(); });
}

}  // namespace

TEST_CASE("a lock counts any number of entries and keeps the collector's bits") {
    const int entries = GENERATE(1, 64, 65, 1000);
    bare_runtime{}.run([&](thread& self) {
        object target{status::collector_mask, {}};
        for (int entry = 0; entry < entries; ++entry) enter_monitor(self, &target);
        CHECK(state_of(target) == (entries <= 64 ? status::thin_locked : status::inflated));
        deflate(self);
        for (int entry = 1; entry < entries; ++entry) exit_monitor(self, &target);
        CHECK(holds_monitor(self, &target));
        exit_monitor(self, &target);
        CHECK_FALSE(holds_monitor(self, &target));
        deflate(self);
        CHECK(target.status_word == status::collector_mask);
    });
}

TEST_CASE("an identity hash survives locking and deflation") {
    const std::uint32_t hash_offset = GENERATE(0U, 8U);
    const bool is_locked_first = GENERATE(false, true);
    bare_runtime{hash_offset}.run([&](thread& self) {
        std::array<object, 2> storage{};
        object* const target = storage.data();
        if (is_locked_first) enter_monitor(self, target);
        const std::int32_t hash = identity_hash(self, target);
        CHECK(hash > 0);
        if (!is_locked_first) enter_monitor(self, target);
        CHECK(identity_hash(self, target) == hash);
        exit_monitor(self, target);
        deflate(self);
        CHECK(state_of(*target) == status::unlocked);
        CHECK(identity_hash(self, target) == hash);
    });
}

TEST_CASE("monitors exclude each other while they inflate and deflate and the collector's bits change") {
    constexpr int racers = 4;
    constexpr int rounds = 20000;
    std::array<object, 3> locks{};
    std::array<int, 3> counts{};
    bare_runtime{}.race(racers, [&](thread& self, int number) {
        for (int round = 0; round < rounds; ++round) {
            const std::size_t chosen = round % locks.size();
            enter_monitor(self, &locks[chosen]);
            const int before = counts[chosen];
            if (round % 500 == 0) std::this_thread::yield();
            if (chosen == 0) identity_hash(self, &locks[chosen]);
            poll_safepoint(self);
            counts[chosen] = before + 1;
            exit_monitor(self, &locks[chosen]);
            locks[1].status_word.fetch_xor(1U << (status::collector_shift + number));
            if (round % 400 == number) deflate(self);
        }
    });
    CHECK(counts[0] + counts[1] + counts[2] == racers * rounds);
    CHECK((locks[1].status_word & status::collector_mask) == 0);
}

TEST_CASE("no notification is lost") {
    constexpr int racers = 4;
    constexpr int rounds = 1000;
    const std::int64_t time_limit = GENERATE(0, 1);
    object lock{};
    int turn = 0;
    bare_runtime{}.race(racers, [&](thread& self, int number) {
        for (int round = 0; round < rounds; ++round) {
            enter_monitor(self, &lock);
            enter_monitor(self, &lock);
            while (turn % racers != number) wait_on(self, &lock, time_limit);
            ++turn;
            notify_all(self, &lock);
            exit_monitor(self, &lock);
            exit_monitor(self, &lock);
            if (round % 100 == 0) deflate(self);
        }
    });
    CHECK(turn == racers * rounds);
}

TEST_CASE("a thread that leaves gives up what it locked through JNI") {
    bare_runtime bare;
    object lock{};
    bare.run([&](thread& self) {
        enter_unscoped_monitor(self, &lock);
        enter_unscoped_monitor(self, &lock);
        CHECK(holds_monitor(self, &lock));
        release_unscoped_monitors(self);
    });
    CHECK(bare.vm.monitors->owner_of(&lock) == 0);
}

TEST_CASE("a thread owns no monitor that another is still making for a lock that it has left") {
    std::array<object, 16> locks{};
    std::atomic<object*> latest{locks.data()};
    std::atomic<bool> is_over{false};
    std::size_t wrongly_owned = 0;
    bare_runtime{}.race(2, [&](thread& self, int number) {
        if (number == 0) {
            for (std::size_t round = 0; !is_over; ++round) {
                object* const lock = latest = &locks[round % locks.size()];
                enter_monitor(self, lock);
                exit_monitor(self, lock);
                wrongly_owned += self.vm.monitors->owned_by(self.control->lock_id).size();
                poll_safepoint(self);
            }
            return;
        }
        for (int round = 1; round <= 200000; ++round) {
            self.vm.monitors->inflate(latest);
            if (round % 100 == 0) deflate(self);
        }
        is_over = true;
    });
    CHECK(wrongly_owned == 0);
}

TEST_CASE("idle monitors do not pile up between collections") {
    std::vector<object> targets(200000);
    bare_runtime{}.run([&](thread& self) {
        for (object& target : targets) {
            identity_hash(self, &target);
            enter_monitor(self, &target);
            exit_monitor(self, &target);
        }
        CHECK(self.vm.monitors->size() < targets.size() / 2);
    });
}
