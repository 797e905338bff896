#include <unistd.h>

#include <array>
#include <atomic>
#include <functional>
#include <future>
#include <latch>
#include <memory>
#include <semaphore>
#include <thread>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/support/formatted.hpp>

#include "support.hpp"

namespace limit_tests {
namespace {

/// A VM of its own, and calls of InProgress.java on other threads.
struct closing_vm {
    closing_vm() {
        type.bind("begun", [this] { begun.release(); }).bind("cleanedUp", [this] { ++clean_ups; });
        type.bind("wentOn", [this] { ++goings_on; });
    }

    void begin(const std::function<void()>& call) {
        calls.push_back(std::async(std::launch::async, call));
        begun.acquire();
    }
    void begin(const char* name) {
        begin([this, name] { type.call<void>(name); });
    }

    void check_calls_were_closed() {
        for (std::future<void>& each : calls) CHECK_THROWS_AS(each.get(), embed::closed_error);
    }

    std::shared_ptr<embed::jvm> vm = boot_vm();
    embed::class_ref type = vm->find_class("InProgress");
    std::counting_semaphore<> begun{0};
    std::atomic<int> clean_ups{0};
    std::atomic<int> goings_on{0};
    std::vector<std::future<void>> calls;
};

}  // namespace

TEST_CASE_METHOD(closing_vm, "closing the VM cancels calls and waits for their finally blocks", "[.alone]") {
    for (const char* const name : {"spin", "sleep", "read", "match", "enterMonitor"}) begin(name);
    embed::jvm& java = *vm;
    begin([&] { embed::with_limits(java, within(1h), [&] { type.call<void>("sleep"); }); });
    begin([&] { java.run_main("InProgress"); });
    begin([&] { java.run_main("InProgress", {"for ever"}); });
    vm.reset();
    CHECK(clean_ups == 3);
    check_calls_were_closed();
}

TEST_CASE_METHOD(closing_vm, "calls that cannot be cancelled end with the VM all the same", "[.alone]") {
    std::latch has_closed{1};
    type.bind("stayInHost", [&] { begun.release(), has_closed.wait(); });
    for (const char* const name : {"inHost", "initialise", "awaitInitialiser", "reenterMonitor"}) begin(name);
    vm.reset();
    has_closed.count_down();
    check_calls_were_closed();
    CHECK(goings_on == 0);
}

TEST_CASE_METHOD(closing_vm, "no Java code follows native code that returns after the close", "[.alone]") {
    std::array<int, 2> ends{};
    REQUIRE(::pipe(ends.data()) == 0);
    const std::string path = vmkit::formatted("/proc/self/fd/{}", ends[0]);
    std::latch has_closed{1};
    type.bind("stayInHost", [&] { begun.release(), has_closed.wait(); });
    const embed::ref<> marks = vm->to_java(std::vector<int>(4));
    begin([&] { type.call<void>("markAfterHost", marks, 0); });
    begin([&] { type.call<void>("markAfterRead", marks, 1, path); });
    type.call<void>("markInBackground", marks, path);
    begun.acquire(), begun.acquire();
    const std::size_t offset =
        embed::enter(vm->state(), [](vmkit::thread& self) { return self.heap.layout().elements_offset; });

    vm.reset();
    has_closed.count_down();
    REQUIRE(::write(ends[1], "ab", 2) == 2);
    check_calls_were_closed();
    std::this_thread::sleep_for(100ms);
    CHECK(marks.held().get()->at<std::array<int, 4>>(offset) == std::array{0, 0, 0, 0});
}

TEST_CASE_METHOD(closing_vm, "threads that keep calling all hear of the close and those of Java stop", "[.alone]") {
    const auto max = vm->find_class("java.lang.Math").static_method<int(int, int)>("max");
    for (int count = 0; count != 4; ++count) {
        begin([&] {
            for (max(1, 2), begun.release();;) max(1, 2);
        });
    }
    type.call<void>("keepCallingHost");
    while (goings_on == 0) std::this_thread::yield();
    vm.reset();
    check_calls_were_closed();

    const int at_close = goings_on;
    std::this_thread::sleep_for(50ms);
    CHECK(goings_on <= at_close + 1);
}

TEST_CASE_METHOD(closing_vm, "a bound function may close the VM", "[.alone]") {
    type.bind("stayInHost", [&] { vm.reset(); });
    CHECK_THROWS_AS(type.call<void>("inHost"), embed::closed_error);
    CHECK(goings_on == 0);
}

}  // namespace limit_tests
