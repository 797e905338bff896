#include <array>
#include <atomic>
#include <cstdint>
#include <future>
#include <limits>
#include <thread>

#include <catch2/catch.hpp>

#include <vmkit/runtime/cancellation/cancellation.hpp>

#include "support.hpp"

namespace limit_tests {
namespace {

using embed::stop_reason;
constexpr std::int64_t for_ever = std::numeric_limits<std::int64_t>::max();
constexpr std::array loops{
    "count",     "catchEverything", "catchAtLoopHead",  "recurseInFinally", "addVectors", "print",     "loadClasses",
    "updateMap", "holdLocks",       "spinHoldingLocks", "stream",           "sort",       "catchOften"};

void run_loop(embed::jvm& vm, const char* name, std::int64_t turns = for_ever) {
    vm.find_class("Runaway").call<void>(name, turns);
}

void compile_loops(embed::jvm& vm) {
    for (const char* const name : loops) {
        for (int round = 0; round < 20; ++round) run_loop(vm, name, 300);
        REQUIRE(vm.compile({"Runaway", name}));
    }
}

void cancel_loops(embed::jvm& vm, std::size_t cancellations) {
    for (std::size_t index = 0; index < cancellations; ++index) {
        const char* const name = loops[index % loops.size()];
        CAPTURE(index, name);
        const auto time = 300us + index * 37us % 2ms;
        REQUIRE(stop_of(vm, within(time), [&] { run_loop(vm, name); }) == stop_reason::deadline);
    }
    const embed::class_ref runaway = vm.find_class("Runaway");
    CHECK(std::async(std::launch::async, [&] { return runaway.call<bool>("locksAreFree"); }).get());
    CHECK_FALSE(runaway.static_field<bool>("sawTornState").get());
    CHECK_FALSE(take_interrupt(vm));
}

/// Has `Fragile.requestStop()` stop the source.
embed::class_ref fragile_class(const std::stop_source& source) {
    embed::class_ref fragile = shared_vm().find_class("Fragile");
    fragile.bind("requestStop", [source] { std::stop_source{source}.request_stop(); });
    return fragile;
}

}  // namespace

TEST_CASE("a VM passes a workload after 1000 cancellations of compiled loops", "[.alone]") {
    const auto vm = boot_vm({.class_path = {VMKIT_WORKLOAD_CLASSES}});
    compile_loops(*vm);
    {
        // A rival shares the map and the PrintStream, and its garbage brings safepoints among the cancellations.
        const std::jthread rival{[&](const std::stop_token& token) {
            stop_of(*vm, {.stop_token = token}, [&] {
                for (;;) {
                    run_loop(*vm, "updateMap", 2000);
                    run_loop(*vm, "print", 2000);
                    std::this_thread::sleep_for(1ms);
                }
            });
        }};
        cancel_loops(*vm, 1000);
    }
    CHECK(vm->find_class("Runaway").call<bool>("mapIsSound"));
    CHECK(vm->find_class("Workload").call<std::string>("outputOf", "StreamsWorkload") ==
          contents_of(VMKIT_WORKLOAD_EXPECTED));
}

TEST_CASE("interpreted loops are cancelled", "[.alone]") { cancel_loops(*boot_vm({.arguments = {"-Xint"}}), 55); }

TEST_CASE("loops in baseline code are cancelled", "[.alone]") {
    const auto vm = boot_vm({.arguments = {"-XX:TieredStopAtLevel=1"}});
    compile_loops(*vm);
    cancel_loops(*vm, 110);
}

TEST_CASE("a call within its limits returns its result, and later cancellations do nothing") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref math = vm.find_class("java.lang.Math");
    std::stop_source source;
    embed::limits chosen = within(1h);
    chosen.stop_token = source.get_token();
    const int result = embed::with_limits(vm, chosen, [&] {
        const int greater = math.call<int>("max", 1, 2);
        source.request_stop();
        return greater;
    });
    CHECK(result == 2);
    CHECK_NOTHROW(run_loop(vm, "count", 1000));
}

TEST_CASE("a call whose limit is reached already does not begin") {
    std::stop_source source;
    source.request_stop();
    const auto body = [] { FAIL("it began"); };
    CHECK(stop_of(shared_vm(), within(-1s), body) == stop_reason::deadline);
    CHECK(stop_of(shared_vm(), {.stop_token = source.get_token()}, body) == stop_reason::token);
}

TEST_CASE("a token cancels a call from another thread, and the clean-up runs") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref runaway = vm.find_class("Runaway");
    const auto lock = runaway.static_field<embed::ref<"java.util.concurrent.locks.ReentrantLock">>("LOCK").get();
    const int earlier = runaway.static_field<int>("cleanUps").get();
    std::stop_source source;
    const std::jthread stopper{[&] {
        while (!lock.call<bool>("isLocked")) std::this_thread::yield();
        source.request_stop();
    }};
    CHECK(stop_of(vm, {.stop_token = source.get_token()}, [&] { run_loop(vm, "holdLocks"); }) == stop_reason::token);
    CHECK(runaway.static_field<int>("cleanUps").get() == earlier + 1);
    CHECK_FALSE(lock.call<bool>("isLocked"));
}

TEST_CASE("a cancellation that is swallowed is reported all the same") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref runaway = vm.find_class("Runaway");
    CHECK(stop_of(vm, within(20ms), [&] { runaway.call<int>("swallowAndReturn"); }) == stop_reason::deadline);
    CHECK(stop_of(vm, within(20ms), [&] { CHECK_THROWS_AS(run_loop(vm, "count"), embed::call_stopped); }));
}

TEST_CASE("limits nest") {
    embed::jvm& vm = shared_vm();
    const auto endless = [&] { run_loop(vm, "count"); };
    CHECK_FALSE(stop_of(vm, within(1h), [&] {
        CHECK(stop_of(vm, within(5ms), endless));
        run_loop(vm, "count", 1000);
    }));
    CHECK(stop_of(vm, within(20ms), [&] { CHECK(stop_of(vm, within(1h), endless)); }));
}

TEST_CASE("the end of an inner cancellation does not lose the outer one") {
    embed::jvm& vm = shared_vm();
    vmkit::thread& self = embed::entry{vm.state()};
    std::stop_source source;
    const embed::limits both{.stop_token = source.get_token()};
    stop_of(vm, both, [&] {
        stop_of(vm, both, [&] {
            source.request_stop();
            // As the inner limit ends, the flag is down for an instant. Here it is down until the watcher has seen
            // that.
            self.is_cancelling.store(false);
            std::this_thread::sleep_for(100ms);
            vmkit::withdraw_poll(self);
        });
        CHECK(vmkit::is_poll_requested(self));

        vmkit::withdraw_poll(self);
        for (int nap = 0; nap != 1000 && !vmkit::is_poll_requested(self); ++nap) std::this_thread::sleep_for(10ms);
        REQUIRE(vmkit::is_poll_requested(self));  // The watcher is awake again.
        CHECK_THROWS_AS(run_loop(vm, "count"), embed::call_stopped);
    });
}

TEST_CASE("blocking calls are interrupted, and the interrupt ends with the call") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref blocking = vm.find_class("Blocking");
    for (const char* const name :
         {"sleep", "sleepAgain", "await", "park", "join", "take", "future", "read", "select", "enterMonitor"}) {
        CAPTURE(name);
        CHECK(stop_of(vm, within(100ms), [&] { blocking.call<void>(name); }) == stop_reason::deadline);
        CHECK_FALSE(take_interrupt(vm));
    }
}

TEST_CASE("an interrupt from before the call is kept") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref blocking = vm.find_class("Blocking");
    blocking.call<void>("interrupt");
    CHECK(stop_of(vm, within(10ms), [&] { run_loop(vm, "count"); }));
    CHECK(stop_of(vm, within(50ms), [&] { blocking.call<void>("swallowInterruptsForEver"); }));
    CHECK(take_interrupt(vm));
}

TEST_CASE("a class initialiser finishes first") {
    const std::stop_source source;
    const embed::class_ref fragile = fragile_class(source);
    CHECK(stop_of(shared_vm(), {.stop_token = source.get_token()}, [&] { fragile.call<int>("initialise"); }));
    CHECK(fragile.call<int>("initialise") == 42);
}

TEST_CASE("a cancellation does not fail the resolution of a class") {
    const std::stop_source source;
    const embed::class_ref fragile = fragile_class(source);
    CHECK(stop_of(shared_vm(), {.stop_token = source.get_token()}, [&] { fragile.call<int>("load"); }));
    CHECK(fragile.call<int>("load") == 7);
}

TEST_CASE("a cancellation crosses a bound function only if its limit lies outside") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref fragile = vm.find_class("Fragile");
    fragile.bind("callBack", [&vm] { embed::with_limits(vm, within(5ms), [&] { run_loop(vm, "count"); }); });
    CHECK(fragile.call<std::string>("aroundCallBack") == "CancellationException");
    fragile.bind("callBack", [&vm] { run_loop(vm, "count"); });
    CHECK(stop_of(vm, within(20ms), [&] { fragile.call<std::string>("aroundCallBack"); }));
}

TEST_CASE("a limit ends the wait of run_main", "[.alone]") {
    const auto vm = boot_vm();
    CHECK(stop_of(*vm, within(200ms), [&] { CHECK(vm->run_main("Blocking") == 1); }) == stop_reason::deadline);
}

}  // namespace limit_tests
