#include <span>
#include <string_view>

#include "support.hpp"

namespace coroutine_tests {

struct disruptive {
    int number;
};

}  // namespace coroutine_tests

template <>
struct vmkit::embed::converter<coroutine_tests::disruptive> {
    using java_type = int;

    static int to_java(jvm& vm, coroutine_tests::disruptive given) {
        vm.revert({"Service", "deep", "(II)J"});
        vm.find_class("java.lang.System").call("gc");
        return given.number;
    }
};

namespace coroutine_tests {

TEST_CASE_METHOD(gated_service, "an awaited call runs on the executor, and gives it back while Java waits") {
    eager<int> sum = spawn(async_call<int>(queue, service, "sum", 3));
    CHECK(source.calls == 0);
    for (int key = 1; key <= 3; ++key) {
        CHECK(queue.drain() == 1);
        CHECK(source.calls == key);
        CHECK_FALSE(sum.is_done());
        source.waiting.drain();
    }
    queue.drain();
    CHECK(sum.get() == 60);
    CHECK(source.live_frames() == 0);
}

TEST_CASE_METHOD(gated_service, "awaited calls convert and choose as calls by name do") {
    const ref<> list = vm.find_class("java.util.ArrayList").construct();
    CHECK(result_of(async_call<bool>(queue, list, "add", "café")));
    CHECK(result_of(async_call<std::string>(queue, list, "get", 0)) == "café");
    CHECK(result_of(async_call(queue, list, "clear")) == nullptr);
    CHECK(result_of(async_call<double>(queue, vm.find_class("java.lang.Math"), "max", 1, 2.5)) == 2.5);
    CHECK(result_of(async_call<long>(queue, service, "fetch", 4)) == 40);
    CHECK(result_of(async_call<class_ref>(queue, vm.find_class("java.lang.Class"), "forName", "Service")) == service);
    CHECK_THROWS_AS(async_call(queue, service, "summ", 1), embed::lookup_error);
    CHECK_THROWS_AS(async_call(queue, ref<>{}, "toString"), embed::null_error);
}

TEST_CASE_METHOD(gated_service, "the views among an awaited call's arguments may go at once") {
    std::string text = "text";
    std::vector<int> numbers{1, 2};
    auto call = async_call<std::string>(queue, service, "echo", std::string_view{text}, std::span<const int>{numbers});
    text = "gone";
    numbers[0] = 9;
    collect();
    const std::string echoed = result_of(std::move(call));
    CHECK(echoed == "text20[1, 2]");
}

TEST_CASE_METHOD(gated_service, "a bound coroutine's arguments and captures last across its suspensions") {
    const auto join = [this, mark = std::string(40, '!')](std::string_view first, const std::string& second,
                                                          std::span<int> written) -> task<std::string> {
        co_await embed::resume_on(source.waiting);
        written[0] = 7;
        co_return std::string{first} + second + mark.back();
    };
    service.bind("join", embed::suspending(join));
    eager<std::string> joined = spawn(async_call<std::string>(queue, service, "joined"));
    queue.drain();
    service.bind("join", [](std::string, std::string, ref<>) { return "rebound"; });
    collect();
    std::this_thread::sleep_for(std::chrono::milliseconds{20});  // For the cleaner, if it were to destroy the old one.
    run_all();
    CHECK(joined.get() == "a text that is too long for a small string, and another one that is just as long!7");
}

TEST_CASE_METHOD(gated_service, "exceptions cross in both directions") {
    CHECK_THROWS_MATCHES(result_of(async_call(queue, service, "fail")), embed::java_error,
                         Catch::Message("java.io.IOException: after 10"));
    source.fails = true;
    CHECK(result_of(async_call<std::string>(queue, service, "recover")) ==
          "java.lang.RuntimeException: no such key in fetch from recover");
}

TEST_CASE_METHOD(gated_service, "a coroutine that ends at once costs no suspension") {
    service.bind("fetch", embed::suspending([](int key) -> task<int> {
                     if (key > 100) throw std::out_of_range{"too many"};
                     co_return key;
                 }));
    eager<int> sum = spawn(async_call<int>(queue, service, "sum", 100));
    CHECK(queue.drain() == 1);
    CHECK(sum.get() == 5050);
    CHECK_THROWS_WITH(result_of(async_call(queue, service, "sum", 101)), Contains("too many"));
}

TEST_CASE_METHOD(gated_service, "a coroutine implements an interface, and awaits Java itself") {
    const auto step = [this](int count) -> task<int> {
        co_return co_await async_call<int>(queue, service, "sum", count) + 1;
    };
    const class_ref type = vm.find_class("java.util.function.IntUnaryOperator");
    CHECK(result_of(async_call<int>(queue, service, "twice", type.implement(embed::suspending(step)))) == 661);

    const auto failing = [this](int) {
        return async_call<int>(queue, vm.find_class("java.lang.Integer"), "decode", "x");
    };
    CHECK_THROWS_WITH(result_of(async_call(queue, service, "twice", type.implement(embed::suspending(failing)))),
                      Catch::StartsWith("java.lang.NumberFormatException"));
}

TEST_CASE_METHOD(gated_service, "a caller that cannot suspend is refused with the reason") {
    CHECK_THROWS_WITH(service.call("sum", 1), Contains("IllegalStateException") && Contains("not within an awaited"));
    CHECK_THROWS_WITH(result_of(async_call(queue, service, "underMonitor")), Contains("a monitor is held"));
    const auto call_back = [this](int key) { return service.call<int>("fetch", key); };
    CHECK_THROWS_WITH(result_of(async_call(queue, service, "underNative", call_back)), Contains("a native frame"));
    std::string trace;
    try {
        result_of(async_call(queue, service, "inInitializer", false));
    } catch (const embed::java_error& failure) {
        trace = failure.trace();
    }
    CHECK_THAT(trace, Contains("a class initializer is running"));
    CHECK(source.calls == 0);
}

TEST_CASE_METHOD(gated_service, "a caller that cannot suspend blocks, if that was chosen") {
    new_threads others;
    const auto fetch = [&](int key) -> task<int> {
        co_await embed::resume_on(others);
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
        co_return key * 10;
    };
    service.bind("fetch", embed::suspending(fetch, embed::if_pinned::block));
    const auto call_back = [this](int key) { return service.call<int>("fetch", key); };
    CHECK(service.call<int>("sum", 3) == 60);
    CHECK(result_of(async_call<int>(queue, service, "underMonitor")) == 10);
    CHECK(result_of(async_call<int>(queue, service, "underNative", call_back)) == 10);
    CHECK(result_of(async_call<int>(queue, service, "inInitializer", true)) == 10);
}

TEST_CASE_METHOD(gated_service, "each call is one Thread, on whatever OS thread it goes on") {
    eager<ref<>> one = spawn(async_call(queue, service, "keepIdentity", "one"));
    eager<ref<>> other = spawn(async_call(queue, service, "keepIdentity", "other"));
    do {
        queue.drain_on_new_thread();
    } while (source.waiting.drain() != 0);
    const ref<> first = one.get();
    CHECK(first != other.get());
    CHECK_FALSE(first.call<bool>("isAlive"));
}

TEST_CASE_METHOD(gated_service, "a ReentrantLock is the call's, and not its OS thread's") {
    eager<ref<>> holder = spawn(async_call(queue, service, "holdLock"));
    eager<bool> rival = spawn(async_call<bool>(queue, service, "canLock"));
    queue.drain();
    CHECK_FALSE(rival.get());
    CHECK_FALSE(service.call<bool>("canLock"));
    source.waiting.drain();
    queue.drain_on_new_thread();
    CHECK_NOTHROW(holder.get());
    CHECK(service.call<bool>("canLock"));
}

TEST_CASE_METHOD(gated_service, "an interrupt is kept for the suspended call") {
    eager<std::string> call = spawn(async_call<std::string>(queue, service, "awaitInterrupt"));
    queue.drain();
    service.static_field<ref<"java.lang.Thread">>("waiter").get().call("interrupt");
    CHECK_FALSE(vm.find_class("java.lang.Thread").call<bool>("interrupted"));
    source.waiting.drain();
    queue.drain_on_new_thread();
    CHECK(call.get() == "interrupted after 10");
}

TEST_CASE_METHOD(gated_service, "a coroutine may end on another thread while Java is suspending") {
    embed::run_loop loop;
    std::atomic<bool> is_over = false;
    const std::jthread completer{[&] {
        while (!is_over) {
            if (source.waiting.drain() == 0) std::this_thread::yield();
        }
    }};
    int sum = 0;
    CHECK_NOTHROW(sum = loop.run(async_call<int>(loop, service, "sum", 2000)));
    is_over = true;
    CHECK(sum == 2000 * 2001 * 5);
}

TEST_CASE_METHOD(gated_service, "a call and its coroutines may run on many threads") {
    new_threads threads;
    service.bind("fetch", embed::suspending([&](int key) -> task<int> {
                     co_await embed::resume_on(threads);
                     co_return key;
                 }));
    CHECK(embed::sync_wait(async_call<int>(threads, service, "sum", 200)) == 200 * 201 / 2);
}

TEST_CASE_METHOD(gated_service, "ten thousand calls are in flight on one thread, in optimised frames") {
    constexpr int count = 10'000;
    constexpr int depth = 8;
    for (int round = 0; round != 2; ++round) {
        std::vector<eager<long>> calls;
        for (int id = 0; id != count; ++id) calls.push_back(spawn(async_call<long>(queue, service, "deep", depth, id)));
        for (int suspension = 0; suspension != 2; ++suspension) {
            queue.drain();
            REQUIRE(source.live_frames() == count);
            collect();
            source.waiting.drain();
            collect();
        }
        queue.drain();
        int wrong = 0;
        for (int id = 0; id != count; ++id) wrong += calls[id].get() != 20L * id + 10 + id * depth * (depth + 1) / 2;
        CHECK(wrong == 0);
        REQUIRE(vm.compile({"Service", "deep", "(II)J"}));
    }
}

TEST_CASE_METHOD(gated_service, "converting a result may collect and drop code, under optimised frames") {
    const auto fetch = [this](int key) -> task<disruptive> { co_return disruptive{co_await source.fetch(key, {})}; };
    service.bind("fetch", embed::suspending(fetch));
    CHECK(result_of(async_call<long>(queue, service, "deep", 3, 2)) == 62);
    REQUIRE(vm.compile({"Service", "deep", "(II)J"}));
    CHECK(result_of(async_call<long>(queue, service, "deep", 3, 2)) == 62);
}

TEST_CASE("a task is lazy, is awaited once, and loops over others in constant space") {
    int runs = 0;
    const auto one = [&]() -> task<int> { co_return ++runs; };
    const auto many = [&]() -> task<> {
        for (int index = 0; index != 200'000; ++index) co_await one();
        const task<int> once = one();
        co_await once;
        co_await once;
    };
    task<> all = many();
    CHECK(runs == 0);
    CHECK_THROWS_WITH(embed::sync_wait(std::move(all)), Contains("only once"));
    CHECK(runs == 200'001);
}

}  // namespace coroutine_tests
