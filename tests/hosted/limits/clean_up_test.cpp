#include <future>
#include <stop_token>

#include <catch2/catch.hpp>

#include "support.hpp"

namespace limit_tests {
namespace {

/// How often the method counts a `close`, when it is cancelled.
int closed_by(const char* name) {
    const embed::class_ref closing = shared_vm().find_class("Closing");
    const auto closed = closing.static_field<int>("closed");
    closing.construct().call<void>("close");
    closed.set(0);
    CHECK(stop_of(shared_vm(), within(100ms), [&] { closing.call<void>(name); }));
    return closed.get();
}

}  // namespace

TEST_CASE("the application's own clean-up runs during a cancellation or an exit") {
    CHECK(closed_by("withResources") == 2);
    CHECK(closed_by("inLoop") == 2);
    CHECK(closed_by("afterBlocking") == 2);

    const embed::class_ref closing = shared_vm().find_class("Closing");
    CHECK_THROWS_AS(closing.call<void>("afterExit"), embed::exit_requested);
    CHECK(closing.static_field<int>("closed").get() == 3);
}

TEST_CASE("after an exit, finally blocks take their time") {
    const embed::class_ref closing = shared_vm().find_class("Closing");
    const auto closed = closing.static_field<int>("closed");
    for (const char* const name : {"exitSlowly", "exitWithSlowResource", "exitAndCatch", "exitAndLoopInFinally"}) {
        CAPTURE(name);
        closed.set(0);
        CHECK_THROWS_AS(closing.call<void>(name), embed::exit_requested);
        CHECK(closed.get() == 2);
        CHECK_FALSE(take_interrupt(shared_vm()));
    }
}

TEST_CASE("a finally block after an exit may call the host, and that may call Java") {
    const embed::class_ref closing = shared_vm().find_class("Closing");
    int heard = 0;
    closing.bind("report", [&] { heard += shared_vm().find_class("java.lang.Math").call<int>("abs", -2); });
    CHECK_THROWS_AS(closing.call<void>("exitAndReport"), embed::exit_requested);
    CHECK(heard == 4);
}

TEST_CASE("code that has swallowed an exit does not go on for ever") {
    const embed::class_ref closing = shared_vm().find_class("Closing");
    for (const char* const name : {"loopAfterSwallowing", "loopInCatch", "loopAfterFinally"}) {
        CAPTURE(name);
        CHECK_THROWS_AS(closing.call<void>(name), embed::exit_requested);
    }
}

TEST_CASE("a limit still ends a finally block after an exit") {
    const embed::class_ref closing = shared_vm().find_class("Closing");
    const std::stop_source source;
    closing.bind("report", [source] { std::stop_source{source}.request_stop(); });
    const auto exit = [&] { closing.call<void>("exitAndNeverFinish"); };
    CHECK_THROWS_AS(embed::with_limits(shared_vm(), {.stop_token = source.get_token()}, exit), embed::exit_requested);
}

TEST_CASE("clean-up that never ends is cancelled in its turn, and releases its monitors") {
    CHECK(closed_by("endlessly") == 0);
    CHECK_FALSE(shared_vm().find_class("Closing").call<bool>("holdsMonitor"));
}

TEST_CASE("a loop that swallows the cancellation gets no further turn") { CHECK(closed_by("swallowAndGoOn") == 1); }

TEST_CASE("waits that ignore interrupts are ended, and what they waited for still works") {
    embed::jvm& vm = shared_vm();
    const embed::ref<> stubborn = vm.find_class("Stubborn").construct();
    for (const char* const name :
         {"lock", "readLock", "writeLock", "acquire", "join", "joinAll", "advance", "accept", "read", "readWithTimeout",
          "write", "stampedWrite", "stampedRead", "stampedReadTogether", "addToVector", "joinTask", "awaitSignal"}) {
        CAPTURE(name);
        CHECK(stop_of(vm, within(100ms), [&] { stubborn.call<void>(name); }) == embed::stop_reason::deadline);
        CHECK_FALSE(take_interrupt(vm));
    }
    const embed::ref<> future = vm.find_class("java.util.concurrent.CompletableFuture").construct();
    CHECK(stop_of(vm, within(20ms), [&] { future.call("join"); }));
    CHECK(stubborn.call<bool>("release"));
}

TEST_CASE("a lock stays sound while those who contend for it are cancelled") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref stubborn = vm.find_class("Stubborn");
    constexpr int rounds = 300;
    const auto count_cancellations = [&](bool awaits) {
        int cancellations = 0;
        for (int round = 0; round != rounds; ++round) {
            cancellations +=
                stop_of(vm, within(500us + round * 5us), [&] { stubborn.call("contend", awaits); }).has_value();
        }
        return cancellations;
    };
    auto one = std::async(std::launch::async, count_cancellations, false);
    auto other = std::async(std::launch::async, count_cancellations, false);
    CHECK(count_cancellations(true) + one.get() + other.get() == 3 * rounds);
    CHECK(stubborn.call<bool>("sharedLockIsSound"));
}

}  // namespace limit_tests
