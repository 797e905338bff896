#include <array>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/layout/compressed.hpp>
#include <vmkit/layout/tiny.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/identity_hash.hpp>

#include "unit/runtime/bare_runtime.hpp"

using namespace vmkit;
using test::bare_runtime;

namespace {

void rehash_locks(thread& self) {
    stop_the_world(self, [&] { note_moved_locks(self.vm); });
}

}  // namespace

TEST_CASE("a lock counts any number of entries and keeps the collector's bits") {
    const int entries = GENERATE(1, 15, 16, 1000);
    bare_runtime{}.run([&](thread& self) {
        object target{status::collector_mask};
        for (int entry = 0; entry < entries; ++entry) enter_monitor(self, &target);
        for (int entry = 1; entry < entries; ++entry) exit_monitor(self, &target);
        CHECK(holds_monitor(self, &target));
        exit_monitor(self, &target);
        CHECK_FALSE(holds_monitor(self, &target));
        CHECK(target.status_word == status::collector_mask);
    });
}

TEST_CASE("an identity hash survives locking") {
    constexpr object_layout hash_in_status_word{
        .header_size = 8, .hash_offset = 0, .length_offset = 8, .elements_offset = 16, .reference_size = 4};
    const object_layout format =
        GENERATE_COPY(layout::compact::format, layout::compressed::format, layout::tiny::format, hash_in_status_word);
    const bool is_locked_first = GENERATE(false, true);
    bare_runtime{format}.run([&](thread& self) {
        std::array<object, 2> storage{};
        object* const target = storage.data();
        if (is_locked_first) enter_monitor(self, target);
        const std::int32_t hash = identity_hash(self, target);
        CHECK(hash > 0);
        if (!is_locked_first) enter_monitor(self, target);
        CHECK(identity_hash(self, target) == hash);
        exit_monitor(self, target);
        CHECK((target->status_word & status::lock_mask) == 0);
        CHECK(identity_hash(self, target) == hash);
    });
}

TEST_CASE("monitors exclude each other while their queues are rehashed and the collector's bits change") {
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
            if (round % 400 == number) rehash_locks(self);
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
            if (round % 100 == 0) rehash_locks(self);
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
    CHECK(lock.status_word == 0);
}

TEST_CASE("locks may be exited in any order") {
    bare_runtime{}.run([&](thread& self) {
        object first{};
        object second{};
        for (object* const each : {&first, &second, &first}) enter_monitor(self, each);
        exit_monitor(self, &first);
        CHECK(holds_monitor(self, &first));
        exit_monitor(self, &first);
        CHECK((first.status_word == 0 && !try_exit_monitor(self, &first)));
        CHECK(try_exit_monitor(self, &second));
        CHECK(second.status_word == 0);
    });
}

TEST_CASE("a million owners can each hold a lock, and none holds another's") {
    std::vector<object> locks(1'000'000);
    bare_runtime{}.run([&](thread& self) {
        for (object& lock : locks) {
            begin_lock_owner(self);
            enter_monitor(self, &lock);
        }
        CHECK(holds_monitor(self, &locks.back()));
        CHECK_FALSE(holds_monitor(self, &locks.front()));
        CHECK_FALSE(try_enter_monitor(self, &locks.front()));
        for (std::size_t left = locks.size(); left != 0; --left) end_lock_owner(self);
        CHECK((locks.front().status_word == 0 && locks.back().status_word == 0));
    });
}
