#include <optional>

#include "support.hpp"

namespace coroutine_tests {

/// A suspended call whose frames alone hold an object.
struct holding_call : gated_service {
    holding_call() { queue.drain(); }

    embed::pending<int> make_call() {
        const ref<> held = vm.find_class("java.lang.Object").construct();
        weak = vm.find_class("java.lang.ref.WeakReference").construct(held);
        return async_call<int>(queue, service, "hold", held);
    }

    bool is_freed() const {
        collect();
        const bool is_alive = service.static_field<ref<"java.lang.Thread">>("waiter").get().call<bool>("isAlive");
        return weak.call("get") == nullptr && !is_alive;
    }

    ref<> weak;
    eager<int> call = spawn(make_call());
};

TEST_CASE_METHOD(holding_call, "destroying the awaiter frees the frames, and stops the bound coroutine") {
    CHECK_FALSE(is_freed());
    CHECK_FALSE(source.last_token.stop_requested());
    call.destroy();
    CHECK(is_freed());
    CHECK(source.last_token.stop_requested());
    source.waiting.drain();
    CHECK(source.live_frames() == 0);
    CHECK(queue.drain() == 0);
}

TEST_CASE_METHOD(holding_call, "the awaiter may be destroyed while its work is queued") {
    source.waiting.drain();
    call.destroy();
    CHECK(is_freed());
    CHECK(queue.drain() == 1);
}

TEST_CASE_METHOD(holding_call, "dropping the executor's work frees the frames, and the awaiter hears of it") {
    source.waiting.drain();
    queue.drop();
    CHECK(is_freed());
    CHECK_THROWS_AS(call.get(), embed::abandoned_error);
}

TEST_CASE_METHOD(holding_call, "dropping a bound coroutine's work is an exception in Java") {
    source.waiting.drop();
    CHECK(source.live_frames() == 0);
    queue.drain();
    CHECK_THROWS_WITH(call.get(), Contains("RuntimeException: The executor has dropped"));
}

TEST_CASE_METHOD(holding_call, "what an executor throws goes to the awaiter") {
    queue.is_full = true;
    CHECK_THROWS_AS(spawn(async_call(queue, service, "sum", 1)).get(), std::length_error);
    source.waiting.drain();
    CHECK_THROWS_AS(call.get(), std::length_error);
    CHECK(is_freed());
}

TEST_CASE_METHOD(gated_service, "a call that nobody awaits any more runs its finally blocks") {
    int unwound = 0;
    service.bind("unwound", [&] { ++unwound; });
    eager<ref<>> call = spawn(async_call(queue, service, "cleanUpSlowly"));
    queue.drain();
    REQUIRE(service.call<bool>("isLocked"));
    SECTION("its awaiter is destroyed") { call.destroy(); }
    SECTION("that is done by a thread that has never called") {
        std::thread{[&] { call.destroy(); }}.join();
    }
    SECTION("its work is dropped") {
        source.waiting.drain();
        queue.drop();
    }
    SECTION("its executor throws") {
        queue.is_full = true;
        source.waiting.drain();
    }
    CHECK(unwound == 1);
    CHECK_FALSE(service.call<bool>("isLocked"));
    CHECK_FALSE(vm.find_class("java.lang.Thread").call<bool>("interrupted"));
}

TEST_CASE_METHOD(gated_service, "destroying the awaiter ends a call that swallows everything") {
    eager<ref<>> call = spawn(async_call(queue, service, "persist"));
    queue.drain();
    call.destroy();
    CHECK(source.calls == 1);
    CHECK(result_of(async_call<int>(queue, service, "sum", 2)) == 30);
}

TEST_CASE_METHOD(gated_service, "nothing is posted to an executor that is dropping its work") {
    eager<int> call = spawn(async_call<int>(source.waiting, service, "sum", 1));
    source.waiting.run_queued();
    CHECK(source.live_frames() == 1);
    source.waiting.drop();
    CHECK(source.live_frames() == 0);
    CHECK(source.waiting.drain() == 0);
    CHECK_THROWS_AS(call.get(), embed::abandoned_error);
}

TEST_CASE_METHOD(gated_service, "a cancellation unwinds a suspended call") {
    std::stop_source stop;
    const std::string name = GENERATE("holdLock", "persist");
    eager<ref<>> call = spawn(async_call(queue, service, name).stop_on(stop.get_token()));
    queue.drain();
    CHECK(service.call<bool>("isLocked") == (name == "holdLock"));
    stop.request_stop();
    queue.drain();
    CHECK_THROWS_AS(call.get(), embed::call_stopped);
    CHECK(source.last_token.stop_requested());
    CHECK_FALSE(service.call<bool>("isLocked"));
    CHECK(source.calls == 1);

    CHECK_THROWS_AS(result_of(async_call(queue, service, "sum", 1).stop_on(stop.get_token())), embed::call_stopped);
    CHECK(source.calls == 1);
    CHECK(result_of(async_call<int>(queue, service, "sum", 2).stop_on(std::stop_source{}.get_token())) == 30);
}

TEST_CASE_METHOD(gated_service, "a cancellation ends a call that is running or blocked") {
    std::stop_source stop;
    const std::string name = GENERATE("spin", "underMonitor");
    service.bind("fetch", embed::suspending(source.function(), embed::if_pinned::block));
    eager<ref<>> call = spawn(async_call(queue, service, name).stop_on(stop.get_token()));
    const std::jthread stopper{[&] {
        while (source.calls == 0) std::this_thread::yield();
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
        stop.request_stop();
    }};
    run_all();
    CHECK_THROWS_AS(call.get(), embed::call_stopped);
    CHECK_FALSE(vm.find_class("java.lang.Thread").call<bool>("interrupted"));
}

TEST_CASE_METHOD(gated_service, "a cancellation may come at any moment of a call that changes threads") {
    new_threads threads;
    service.bind("fetch", embed::suspending([&](int key) -> task<int> {
                     co_await embed::resume_on(threads);
                     co_return key;
                 }));
    for (int delay = 0; delay != 100; ++delay) {
        std::stop_source stop;
        const std::jthread stopper{[&] {
            std::this_thread::sleep_for(std::chrono::microseconds{delay * 20});
            stop.request_stop();
        }};
        CHECK_THROWS_AS(embed::sync_wait(async_call(threads, service, "persist").stop_on(stop.get_token())),
                        embed::call_stopped);
    }
}

TEST_CASE_METHOD(gated_service, "System.exit ends the awaited call, and those that wait for it") {
    const auto status_of = [this](embed::pending<ref<>> call) {
        try {
            result_of(std::move(call));
        } catch (const embed::exit_requested& exit) {
            return exit.status;
        }
        return -1;
    };
    CHECK(status_of(async_call(queue, service, "exit", 3)) == 3);

    const auto step = [this](int) -> task<int> {
        co_await async_call<void>(queue, service, "exit", 4);
        co_return 0;
    };
    const ref<> exiting = vm.find_class("java.util.function.IntUnaryOperator").implement(embed::suspending(step));
    CHECK(status_of(async_call(queue, service, "twice", exiting)) == 4);
    CHECK(result_of(async_call<int>(queue, service, "sum", 2)) == 30);
}

TEST_CASE("calls in flight end when the VM closes", "[.alone]") {
    std::shared_ptr<embed::jvm> vm = boot_vm();
    gated_service fixture{*vm};
    eager<int> suspended = spawn(async_call<int>(fixture.queue, fixture.service, "sum", 2));
    eager<int> destroyed = spawn(async_call<int>(fixture.queue, fixture.service, "sum", 2));
    bool has_unwound = false;
    fixture.service.bind("unwound", [&] { has_unwound = true; });
    const eager<ref<>> tidy = spawn(async_call(fixture.queue, fixture.service, "cleanUpSlowly"));
    fixture.queue.drain();
    eager<int> queued = spawn(async_call<int>(fixture.queue, fixture.service, "sum", 2));
    embed::pending<int> unawaited = async_call<int>(fixture.queue, fixture.service, "sum", 2);

    vm.reset();
    CHECK(has_unwound);
    destroyed.destroy();
    fixture.queue.drain_on_new_thread();
    CHECK_THROWS_AS(suspended.get(), embed::closed_error);
    CHECK_THROWS_AS(queued.get(), embed::closed_error);
    eager<int> late = spawn(std::move(unawaited));
    CHECK_THROWS_AS(late.get(), embed::closed_error);
    CHECK_THROWS_AS(async_call(fixture.queue, fixture.service, "sum", 1), embed::closed_error);
    fixture.run_all();
    CHECK(fixture.source.live_frames() == 0);
}

}  // namespace coroutine_tests
