#include <array>
#include <atomic>
#include <stdexcept>

#include <catch2/catch.hpp>

#include "unit/runtime/bare_runtime.hpp"

using namespace vmkit;
using test::bare_runtime;

TEST_CASE("no thread is between two polls while the world is stopped, even as threads come and go") {
    constexpr int racers = 4;
    constexpr int lives = 10;
    std::array<bool, racers> is_busy{};
    int stops = 0;
    int caught_busy = 0;
    bare_runtime bare;
    for (int life = 0; life < lives; ++life) {
        bare.race(racers, [&](thread& self, int number) {
            for (int round = 0; round < 1000; ++round) {
                is_busy[number] = true;
                if (round % 100 == 0) std::this_thread::yield();
                is_busy[number] = false;
                poll_safepoint(self);
                if (round % 3 == 0) const safe_scope safe{self};
                if (round % 50 != 0) continue;
                stop_the_world(self, [&] {
                    for (const bool busy : is_busy) caught_busy += busy;
                    stop_the_world(self, [&] { ++stops; });
                });
            }
        });
    }
    CHECK(caught_busy == 0);
    CHECK(stops == lives * racers * 20);
}

TEST_CASE("the world resumes after an operation that throws") {
    std::atomic<int> stage{0};
    bare_runtime{}.race(2, [&](thread& self, int number) {
        if (number == 0) {
            stage = 1;
            while (stage != 2) poll_safepoint(self);
            stage = 3;
            return;
        }
        while (stage != 1) poll_safepoint(self);
        try {
            stop_the_world(self, [] { throw std::runtime_error{"failed"}; });
        } catch (const std::runtime_error&) {
            stage = 2;
        }
    });
    CHECK(stage == 3);
}

TEST_CASE("a thread has the stack that it asked for") {
    bare_runtime{}.run([](thread& self) {
        const address limit = self.true_stack_limit;
        CHECK(self.java_stack_pointer - limit == 64 * kibibyte);
        CHECK(self.native_stack_limit < address_of(__builtin_frame_address(0)));
    });
}
