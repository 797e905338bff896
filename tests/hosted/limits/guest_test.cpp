#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <future>
#include <vector>

#include <catch2/catch.hpp>

#include "support.hpp"

namespace limit_tests {
namespace {

std::optional<int> exit_of(vmkit::function_ref<void()> body) {
    try {
        body();
        return std::nullopt;
    } catch (const embed::exit_requested& asked) {
        return asked.status;
    }
}

using signal_handler = void (*)(int);

void host_handler(int) {}

signal_handler handler_of(int number) {
    struct sigaction current{};
    ::sigaction(number, nullptr, &current);
    return current.sa_handler;
}

}  // namespace

TEST_CASE("an exit ends the call with its status, before the library's shutdown begins") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref exits = vm.find_class("Exits");
    for (const char* const name : {"exit", "halt", "swallow", "insist", "reflect", "inFuture", "holdingLocks"}) {
        CAPTURE(name);
        CHECK(exit_of([&] { exits.call<void>(name, 0); }) == 0);
        CHECK(exit_of([&] { embed::with_limits(vm, within(1h), [&] { exits.call<void>(name, 7); }); }) == 7);
    }
    CHECK(exit_of([&] { vm.find_class("java.lang.System").call<void>("exit", -2); }) == -2);
    CHECK(exit_of([&] { exits.call<void>("inInitialiser"); }) == 11);
    CHECK(exits.call<bool>("canAddHooks"));
    CHECK(std::async(std::launch::async, [&] { return vm.find_class("Runaway").call<bool>("locksAreFree"); }).get());
}

TEST_CASE("a bound function may catch an exit, or pass it on") {
    const embed::class_ref exits = shared_vm().find_class("Exits");
    const embed::class_ref fragile = shared_vm().find_class("Fragile");
    fragile.bind("callBack", [exits] { CHECK(exit_of([&] { exits.call<void>("exit", 1); }) == 1); });
    CHECK(fragile.call<std::string>("aroundCallBack") == "returned");
    fragile.bind("callBack", [exits] { exits.call<void>("exit", 2); });
    CHECK(exit_of([&] { fragile.call<std::string>("aroundCallBack"); }) == 2);
}

TEST_CASE("an exit on a background thread reaches the callback, and ends only that thread's work") {
    embed::jvm& vm = shared_vm();
    const embed::class_ref exits = vm.find_class("Exits");
    std::vector<int> heard;
    vm.on_exit([&](int status) { heard.push_back(status); });
    CHECK(exits.call<int>("onThread", 20) == 0);
    CHECK(exits.call<int>("inPool", 21) == 42);
    vm.on_exit(nullptr);
    CHECK(exits.call<int>("onThread", 22) == 0);
    CHECK(heard == std::vector{20, 21});
}

TEST_CASE("run_main returns the status of an exit on any thread", "[.alone]") {
    const auto vm = boot_vm();
    CHECK(vm->run_main("Exits", {"from main"}) == 3);
    CHECK(vm->run_main("Exits", {"while main runs"}) == 4);
    CHECK(vm->run_main("Exits", {"after main"}) == 5);
}

TEST_CASE("a security manager can forbid an exit", "[.alone]") {
    const auto vm = boot_vm();
    const embed::class_ref exits = vm->find_class("Exits");
    exits.call<void>("forbidExit");
    CHECK_THROWS_WITH(exits.call<void>("exit", 1), Catch::Contains("SecurityException"));
    CHECK_THROWS_WITH(exits.call<void>("halt", 1), Catch::Contains("SecurityException"));
}

TEST_CASE("shutdown hooks run when the VM closes even if some exit", "[.alone]") {
    const std::string file = VMKIT_TEST_CLASSES ".hook";
    std::remove(file.c_str());
    auto vm = boot_vm();
    vm->find_class("Exits").call<void>("addHooks", file);
    CHECK(exit_of([&] { vm->find_class("Exits").call<void>("exit", 1); }) == 1);
    CHECK(contents_of(file).empty());
    vm.reset();
    CHECK(contents_of(file) == "hook ran");
}

TEST_CASE("the handlers of the host stay", "[.alone]") {
    const std::vector handled{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ, SIGUSR1};
    for (const int number : handled) std::signal(number, host_handler);
    auto vm = boot_vm();
    CHECK_FALSE(vm->find_class("Signals").call<bool>("tryToHandle", "INT"));
    CHECK_FALSE(vm->find_class("Signals").call<bool>("tryToHandle", "USR1"));
    for (const int number : handled) CHECK(handler_of(number) == &host_handler);
    vm.reset();
    for (const int number : handled) CHECK(handler_of(number) == &host_handler);
}

TEST_CASE("of the signals at their default only SIGPIPE and SIGXFSZ change", "[.alone]") {
    const std::vector untouched{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR2};
    for (const int number : untouched) std::signal(number, SIG_DFL);
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_DFL);
    auto vm = boot_vm();
    for (const int number : untouched) CHECK(handler_of(number) == SIG_DFL);
    CHECK(handler_of(SIGXFSZ) != SIG_DFL);
    {
        const embed::class_ref signals = vm->find_class("Signals");
        CHECK(signals.call<bool>("writingToClosedPipeFails"));
        REQUIRE(signals.call<bool>("tryToHandle", "USR2"));
        std::raise(SIGUSR2);
        signals.call<void>("awaitSignal");
    }
    vm.reset();
    CHECK(handler_of(SIGUSR2) == SIG_DFL);
}

}  // namespace limit_tests
