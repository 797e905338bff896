#include <vmkit/embed/kotlin.hpp>

#include "support.hpp"

namespace coroutine_tests {

namespace kotlin = embed::kotlin;

/// Plain.kt in a loader of its own, with or without kotlinx.coroutines. Its `fetch` waits at a gate.
struct kotlin_program {
    explicit kotlin_program(bool has_kotlinx, embed::jvm& its_vm = shared_vm()) : vm{its_vm} {
        std::vector<std::string> paths{VMKIT_KOTLIN_CLASSES, "/usr/share/java/kotlin-stdlib.jar"};
        if (has_kotlinx) {
            paths.insert(paths.end(), {"/usr/share/java/kotlinx-coroutines-core.jar", "/usr/share/java/atomicfu.jar"});
        }
        std::vector<ref<"java.net.URL">> urls;
        for (const std::string& path : paths) {
            urls.emplace_back(vm.find_class("java.io.File").construct(path).call("toURI").call("toURL"));
        }
        loader = vm.find_class("java.net.URLClassLoader").construct(urls);
        plain = find("Plain").bind("fetch", kotlin::suspending(source.function()));
    }

    class_ref find(std::string_view name) const { return vm.find_class(name, loader); }

    template <class T = ref<>, class... Arguments>
    embed::pending<T> call(std::string_view name, Arguments... arguments) {
        return kotlin::async_call<T>(queue, plain, name, arguments...);
    }

    /// The gate opens on other threads, so Kotlin must come back to the executor by its interceptor.
    template <class T>
    T result_of(embed::pending<T> awaited) {
        eager<T> started = spawn(std::move(awaited));
        queue.drain_until([&] {
            source.waiting.drain_on_new_thread();
            return started.is_done();
        });
        return started.get();
    }

    template <class T>
    eager<T> start_until_fetch(embed::pending<T> awaited) {
        const int before = source.calls;
        eager<T> started = spawn(std::move(awaited));
        queue.drain_until([&] { return source.calls != before; });
        return started;
    }

    std::string unwound() const {
        const ref<> seconds = vm.find_class("java.util.concurrent.TimeUnit").call("valueOf", "SECONDS");
        const auto future = plain.static_field<ref<"java.util.concurrent.CompletableFuture">>("unwound").get();
        return future.call<std::string>("get", 60, seconds);
    }

    embed::jvm& vm;
    ref<"java.lang.ClassLoader"> loader;
    class_ref plain;
    manual_queue queue;
    gate source;
};

TEST_CASE("C++ awaits Kotlin that suspends several times, and sees a value, a failure and a cancellation") {
    kotlin_program program{GENERATE(false, true)};

    CHECK(program.result_of(program.call<int>("sum", 3)) == 3060);
    CHECK(program.source.calls == 3);

    CHECK_THROWS_MATCHES(program.result_of(program.call("failLater")), embed::java_error,
                         Catch::Message("java.lang.IllegalStateException: after 10 and 2"));

    std::stop_source stop;
    eager<ref<>> cancelled = program.start_until_fetch(program.call("waitThenUnwind").stop_on(stop.get_token()));
    CHECK_FALSE(program.source.last_token.stop_requested());
    stop.request_stop();
    program.queue.drain();
    CHECK_THROWS_AS(cancelled.get(), embed::call_stopped);
    CHECK(program.unwound() == "cancelled");
    CHECK(program.source.last_token.stop_requested());
    program.source.waiting.drain();
    CHECK(program.queue.drain() == 0);
    CHECK(program.source.live_frames() == 0);
}

TEST_CASE("a suspend fun may end at once, in a tail call, or by an exit") {
    kotlin_program program{GENERATE(false, true)};
    eager<std::string> immediate = spawn(program.call<std::string>("immediate", "café"));
    CHECK(program.queue.drain() == 1);
    CHECK(immediate.get() == "café!");
    CHECK_THROWS_WITH(program.result_of(program.call("failAtOnce")), "java.lang.IllegalArgumentException: at once");
    CHECK(program.result_of(program.call<int>("tailCall", 4)) == 40);
    CHECK_THROWS_AS(program.result_of(program.call("exit", 3)), embed::exit_requested);
    CHECK_THROWS_AS(program.call("startAlone", 1), embed::lookup_error);
    CHECK_THROWS_WITH(kotlin::async_call(program.queue, program.vm.find_class("Service"), "sum"), Contains("kotlin."));
}

TEST_CASE("C++ implements suspend functions of every kind") {
    kotlin_program program{GENERATE(false, true)};
    gate& source = program.source;

    std::string notes;
    program.plain.bind("note", kotlin::suspending([&](std::string_view text) -> task<> {
                           if (text == "later") co_await embed::resume_on(source.waiting);
                           notes += text;
                       }));
    CHECK(program.result_of(program.call<bool>("notes")));
    CHECK(notes == "nowlater");

    const class_ref account = program.find("Account");
    account.bind("balance", kotlin::suspending([&](ref<"Account">, int key) { return source.fetch(key, {}); }));
    CHECK(program.result_of(kotlin::async_call<int>(program.queue, account.construct(5), "total", 2)) == 25);

    const ref<> reader = program.find("Source").implement(kotlin::suspending(source.function()));
    CHECK(program.result_of(program.call<int>("readTwice", reader)) == 30);

    const auto await_kotlin = [&](int key) { return program.call<int>("tailCall", key); };
    const ref<> step = program.find("kotlin.jvm.functions.Function2").implement(kotlin::suspending(await_kotlin));
    CHECK(program.result_of(program.call<int>("applyTwice", step)) == 100);

    const ref<> future = program.plain.call("startAlone", 4);
    source.waiting.drain_on_new_thread();
    CHECK(future.call<int>("getNow", -1) == 41);

    source.fails = true;
    CHECK(program.result_of(program.call<std::string>("recover")) == "caught no such key");
}

TEST_CASE("Kotlin cuts no result of a suspend function short") {
    kotlin_program program{false};
    const auto too_long = [](int) -> task<long> { co_return 1L << 40; };
    const auto refused = Contains("Expected int, but found long");
    program.plain.bind("fetch", kotlin::suspending(too_long));
    CHECK_THROWS_WITH(program.result_of(program.call<int>("sum", 1)), refused);
    const ref<> reader = program.find("Source").implement(kotlin::suspending(too_long));
    CHECK_THROWS_WITH(program.result_of(program.call<int>("readTwice", reader)), refused);
}

TEST_CASE("nor of a suspend function type or a type variable") {
    kotlin_program program{false};
    const auto giving = [&](long number) {
        const auto give = [number](int) -> task<long> { co_return number; };
        return program.find("kotlin.jvm.functions.Function2").implement(kotlin::suspending(give));
    };
    const auto refused = Contains("1099511627776 is out of range");
    CHECK(program.result_of(program.call<int>("applyTwice", giving(5))) == 5);
    CHECK_THROWS_WITH(program.result_of(program.call<int>("applyTwice", giving(1L << 40))), refused);
    CHECK(program.result_of(program.call<long>("applyWide", giving(1L << 40))) == 1L << 40);

    const ref<> store = program.find("Store").implement(kotlin::suspending([]() -> task<long> { co_return 1L << 40; }));
    CHECK_THROWS_WITH(program.result_of(program.call<int>("loadInt", store)), refused);
}

TEST_CASE("a number crosses a plain function type exactly, or not at all") {
    const kotlin_program program{false};
    const class_ref& plain = program.plain;
    CHECK(plain.call<int>("askInt", [] { return 4.0; }) == 4);
    CHECK(plain.call<int>("askInt", [] { return std::uint8_t{200}; }) == 200);
    CHECK(plain.call<bool>("mapAll", [](int) { return 7L; }));
    CHECK_THROWS_WITH(plain.call("askInt", [] { return 2.5; }), Contains("2.5 would be rounded to 2"));
    CHECK_THROWS_WITH(plain.call("askFloat", [] { return 0.1; }), Contains("would be rounded"));
    CHECK_THROWS_WITH(plain.call("operate", [](short) { return 70'000; }), Contains("out of range"));

    using function = ref<"kotlin.jvm.functions.Function0">;
    const auto too_long = [&] {
        return program.find("kotlin.jvm.functions.Function0").implement([] { return 1L << 40; });
    };
    CHECK_THROWS_WITH(plain.static_method<int(function)>("askInt")(too_long()), Contains("out of range"));
    plain.static_field<function>("stored").set(too_long());
    CHECK_THROWS_WITH(plain.call("askStored"), Contains("out of range"));

    const ref<> doubler = plain.call("doubler");
    const auto invoke = program.find("kotlin.jvm.functions.Function1").method<ref<>(ref<>)>("invoke");
    CHECK(invoke(doubler, 4L).as<int>() == 8);
    CHECK_THROWS_AS(invoke(doubler, 1L << 40), embed::conversion_error);
    CHECK_THROWS_AS(doubler.call("invoke", 2.5), embed::error);
}

TEST_CASE("a cancelled coroutine starts no more C++, and may still give a value") {
    kotlin_program program{GENERATE(false, true)};
    std::stop_source stop;
    auto stubborn = program.start_until_fetch(program.call<std::string>("tryAgain").stop_on(stop.get_token()));
    stop.request_stop();
    program.queue.drain();
    CHECK(stubborn.get() == "gave up");
    CHECK(program.source.calls == 1);
}

TEST_CASE("destroying the awaiter cancels Kotlin, which unwinds without the executor") {
    kotlin_program program{GENERATE(false, true)};
    program.start_until_fetch(program.call("waitThenUnwind")).destroy();
    CHECK(program.source.last_token.stop_requested());
    CHECK(program.unwound() == "cancelled");
    CHECK(program.queue.drain() == 0);
}

TEST_CASE("Kotlin's loader unloads once its calls are over") {
    ref<> weak;
    {
        kotlin_program program{GENERATE(false, true)};
        weak = program.vm.find_class("java.lang.ref.WeakReference").construct(program.loader);
        CHECK(program.result_of(program.call<int>("sum", 2)) == 2030);
        std::stop_source stop;
        auto cancelled = program.start_until_fetch(program.call("waitThenUnwind").stop_on(stop.get_token()));
        stop.request_stop();
        program.queue.drain();
        CHECK_THROWS_AS(cancelled.get(), embed::call_stopped);
    }
    for (int attempt = 0; attempt != 200 && weak.call("get"); ++attempt) {
        shared_vm().find_class("java.lang.System").call("gc");
        std::this_thread::sleep_for(std::chrono::milliseconds{attempt});
    }
    CHECK_FALSE(weak.call("get"));
}

TEST_CASE("kotlinx.coroutines finds a Job and a dispatcher in the context") {
    kotlin_program program{true};
    const class_ref with_kotlinx = program.find("WithKotlinx");
    CHECK(program.result_of(kotlin::async_call<int>(program.queue, with_kotlinx, "concurrently")) == 30);

    std::stop_source stop;
    auto sleeper = program.start_until_fetch(
        kotlin::async_call(program.queue, with_kotlinx, "sleepForEver").stop_on(stop.get_token()));
    program.source.waiting.drain();
    program.queue.drain();
    CHECK_FALSE(sleeper.is_done());
    stop.request_stop();
    program.queue.drain();
    CHECK_THROWS_AS(sleeper.get(), embed::call_stopped);

    auto impatient = spawn(kotlin::async_call<std::string>(program.queue, with_kotlinx, "impatient"));
    program.queue.drain_until([&] { return impatient.is_done(); });
    CHECK(impatient.get() == "timed out");

    new_threads threads;
    program.plain.bind("fetch", kotlin::suspending([&](int key) -> task<int> {
                           co_await embed::resume_on(threads);
                           co_return -key;
                       }));
    for (int key = 0; key != 50; ++key) CHECK(with_kotlinx.call<int>("blocking", key) == -key);
}

TEST_CASE("Kotlin calls in flight end when the VM closes", "[.alone]") {
    std::shared_ptr<embed::jvm> vm = boot_vm();
    kotlin_program program{true, *vm};
    auto sleeper =
        program.start_until_fetch(kotlin::async_call(program.queue, program.find("WithKotlinx"), "sleepForEver"));
    program.source.waiting.drain();
    auto fetcher = program.start_until_fetch(program.call<int>("sum", 1));
    program.plain.call("startAlone", 1);

    vm.reset();
    program.source.waiting.drain();
    program.queue.drain();
    CHECK_THROWS_AS(sleeper.get(), embed::closed_error);
    CHECK_THROWS_AS(fetcher.get(), embed::closed_error);
    CHECK(program.source.live_frames() == 0);
}

}  // namespace coroutine_tests
