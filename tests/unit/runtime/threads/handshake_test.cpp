#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <stdexcept>
#include <thread>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/threads/handshake.hpp>

#include "unit/runtime/bare_runtime.hpp"

using namespace vmkit;
using test::bare_runtime;

namespace {

/// Runs `target_body(self)` on a new thread, and `requester_body(target)` on this one, which holds the list of
/// threads and is not attached. The latter starts once the target has called `meet`.
class handshake_pair {
public:
    void run(auto target_body, auto requester_body) {
        const std::jthread other{[&] { bare.run(target_body); }};
        while (target_.load() == nullptr) std::this_thread::yield();
        const thread_registry::list_scope held{*bare.vm.threads};
        requester_body(*target_.load());
        is_over = true;
    }

    void meet(thread& self) { target_ = &self; }
    void await_end() const {
        while (!is_over) std::this_thread::yield();
    }

    bare_runtime bare;
    std::atomic<bool> is_over{false};

private:
    std::atomic<thread*> target_{nullptr};
};

}  // namespace

TEST_CASE("a running thread performs a handshake at its poll, and keeps its errno") {
    handshake_pair pair;
    int errno_after_polls = 0;
    pair.run(
        [&](thread& self) {
            pair.meet(self);
            errno = EDOM;
            while (!pair.is_over) poll_safepoint(self);
            errno_after_polls = errno;
        },
        [](thread& target) {
            const thread* performer = nullptr;
            handshake(target, [&] {
                performer = thread::current();
                errno = ERANGE;
            });
            CHECK(performer == &target);
            CHECK_THROWS_WITH(handshake(target, [] { throw std::runtime_error{"failed"}; }), "failed");
        });
    CHECK(errno_after_polls == EDOM);
}

TEST_CASE("a handshake waits neither for a critical section nor for the collection that does") {
    handshake_pair pair;
    std::atomic<bool> has_collected{false};
    std::jthread collector;
    pair.run(
        [&](thread& self) {
            thread_registry& threads = *self.vm.threads;
            threads.critical.enter(self);
            {
                const safe_scope safe{self};
                std::atomic<bool> is_attached{false};
                collector = std::jthread{[&] {
                    pair.bare.run([&](thread& other) {
                        is_attached = true;
                        threads.run_collection(other, [&] { has_collected = true; });
                    });
                }};
                while (!is_attached) std::this_thread::yield();
                pair.meet(self);
                pair.await_end();
            }
            threads.critical.leave(self);
        },
        [&](thread& target) {
            const thread* performer = &target;
            handshake(target, [&] { performer = thread::current(); });
            CHECK(performer == nullptr);
            CHECK(!has_collected);
        });
    collector.join();
    CHECK(has_collected);
}

TEST_CASE("handshakes that are posted to a thread that never polls run in order as it ends") {
    handshake_pair pair;
    std::vector<int> order;
    pair.run(
        [&](thread& self) {
            pair.meet(self);
            pair.await_end();
        },
        [&](thread& target) {
            for (const int number : {1, 2, 3})
                post_handshake(target, [&, number](thread&) { order.push_back(number); });
            CHECK(order.empty());
        });
    CHECK(order == std::vector{1, 2, 3});
}

TEST_CASE("a thread that withdraws its poll keeps it for a handshake") {
    handshake_pair pair;
    bool is_kept = false;
    bool is_withdrawn_afterwards = false;
    pair.run(
        [&](thread& self) {
            pair.meet(self);
            pair.await_end();
            review_poll(self);
            is_kept = is_poll_requested(self);
            poll_safepoint(self);
            is_withdrawn_afterwards = !is_poll_requested(self);
        },
        [](thread& target) { post_handshake(target, [](thread&) {}); });
    CHECK(is_kept);
    CHECK(is_withdrawn_afterwards);
}

TEST_CASE("a handshake finds its target at a poll or safe, among safepoints and threads that come and go") {
    constexpr int racers = 4;
    constexpr int lives = 5;
    // Plain data, so that ThreadSanitizer sees any operation that is not ordered with its target.
    struct racer {
        const thread* attached = nullptr;
        bool is_busy = false;
        int visits = 0;
        int visits_seen = 0;
    };
    std::array<racer, racers> states{};
    std::atomic<int> caught_busy{0};
    int requested = 0;

    const auto visit_all = [&](thread_registry& threads, bool waits) {
        const thread_registry::list_scope held{threads};
        threads.for_each([&](thread& target) {
            const auto found = std::ranges::find(states, &target, &racer::attached);
            if (found == states.end()) return;
            const auto visit = [&caught_busy, found](auto&...) {
                std::this_thread::yield();
                caught_busy += found->is_busy;
                ++found->visits;
            };
            ++requested;
            waits ? handshake(target, visit) : post_handshake(target, visit);
        });
    };

    bare_runtime bare;
    for (int life = 0; life < lives; ++life) {
        bare.race(racers, [&](thread& self, int number) {
            thread_registry& threads = *self.vm.threads;
            racer& own = states[number];
            stop_the_world(self, [&] { own.attached = &self; });
            for (int round = 0; round < 400; ++round) {
                own.is_busy = true;
                own.visits_seen = own.visits;
                if (round % 100 == 0) std::this_thread::yield();
                caught_busy += own.visits_seen != own.visits;
                own.is_busy = false;
                if (is_poll_requested(self)) poll_safepoint(self);
                if (round % 3 == 0) const safe_scope safe{self};
                if (round % 19 == 0) visit_all(threads, round % 2 == 0);
                if (round % 90 == 0) stop_the_world(self, [&] { visit_all(threads, true); });
            }
            stop_the_world(self, [&] { own.attached = nullptr; });
        });
    }
    int visits = 0;
    for (const racer& each : states) visits += each.visits;
    CHECK(caught_busy == 0);
    CHECK(visits == requested);
    CHECK(requested >= lives * racers * 27);
}
