#include <catch2/catch.hpp>
#include <chrono>
#include <optional>
#include <thread>

#include <vmkit/embed/class_ref.hpp>
#include <vmkit/embed/conversions/numbers.hpp>
#include <vmkit/embed/limits.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/threads/own_thread.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/continuations/continuation.hpp>

#include "hosted_vm.hpp"

namespace continuations_host_test {

using namespace vmkit;

/// Binds `next`, and starts a method of Hosted.java with a Thread of its own.
void start(continuation& task, std::string_view name, std::string_view descriptor,
           std::initializer_list<value> arguments) {
    const embed::class_ref hosted = shared_vm().find_class("Hosted");
    hosted.bind("next", [] {
        suspend(embed::entry{shared_vm().state()});
        return 0.0;
    });
    const embed::entry inside{shared_vm().state()};
    java_class& type = jdk::class_of_mirror(inside, hosted.mirror().get(inside));
    initialize_class(inside, type);
    jdk::give_own_thread(inside, task);
    REQUIRE_FALSE(task.start(inside, *type.declared_method(name, descriptor), arguments));
}

std::optional<value> resume(continuation& task, double number) {
    return embed::enter(shared_vm().state(), [&](thread& self) { return task.resume(self, number); });
}

TEST_CASE("a bound function suspends, and the host's threads resume") {
    continuation task{shared_vm().state()};
    start(task, "sum", "(I)D", {3});
    std::optional<value> result;
    for (const double number : {0.5, 1.25, 40.0}) {
        REQUIRE_FALSE(result);
        std::thread{[&] { result = resume(task, number); }}.join();
    }
    CHECK(result.value_or(0.0).as<double>() == 41.75);
}

TEST_CASE("destroying a suspended continuation runs its finally blocks, even those that suspend") {
    const embed::class_ref hosted = shared_vm().find_class("Hosted");
    std::optional<continuation> task{shared_vm().state()};
    start(*task, "holdLock", "()V", {});
    REQUIRE(hosted.call<bool>("isLocked"));
    SECTION("on this thread") { task.reset(); }
    SECTION("on one that is not attached") {
        std::thread{[&] { task.reset(); }}.join();
    }
    CHECK_FALSE(hosted.call<bool>("isLocked"));
}

TEST_CASE("a deadline cancels a continuation whose own Thread is parked") {
    continuation task{shared_vm().state()};
    start(task, "parkForEver", "()V", {});
    const embed::limits soon{.deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds{300}};
    CHECK_THROWS_AS(embed::with_limits(shared_vm(), soon, [&] { resume(task, 0); }), embed::call_stopped);
    CHECK(task.state() == continuation::stage::finished);
}

}  // namespace continuations_host_test
