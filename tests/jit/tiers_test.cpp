// How methods move up and down the tiers, and what the broker does meanwhile.

#include <catch2/catch.hpp>

#include <semaphore>
#include <thread>

#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread.hpp>

#include "machines.hpp"

namespace jit_tests {
namespace {

using namespace vmkit;
using Catch::Contains;

const std::string only_subjects = "-XX:CompileCommand=compileonly,Subjects::*";

compiler_memory memory() { return thread::current()->vm.code->memory(); }

/// The test's own time limit ends this.
void await(auto condition) {
    while (!condition()) std::this_thread::sleep_for(std::chrono::milliseconds{1});
}

std::int32_t long_loop(std::uint32_t turns) {
    std::uint32_t sum = 0;
    for (std::uint32_t i = 0; i < turns; ++i) sum = sum * 31 + i;
    return static_cast<std::int32_t>(sum);
}

TEST_CASE("jit/batch") {
    const machine vm{composition::optimizing_when_hot, {"-Xbatch", only_subjects}};
    vm.call("square", 3, 2);
    CHECK(vm.log() == "");
    vm.call("square", 3, 10);
    CHECK(vm.lines_with("1 Subjects::square [baseline, counting] (") == 1);
    CHECK(vm.lines_with("optimizing") == 0);
    CHECK(vm.call("square", 3) == 9);
    CHECK(vm.lines_with("2 Subjects::square [optimizing] (") == 1);
}

TEST_CASE("jit/policy-postpones") {
    const machine vm{composition::own_decisions, {"-Xbatch", only_subjects}};
    vm.call("square", 3, 40);  // It has four bytes.
    CHECK_THAT(vm.log(), Contains("square [baseline, counting] (") && !Contains("optimizing"));
    vm.call("square", 3, 15);
    CHECK(vm.lines_with("square [optimizing] (") == 1);

    CHECK(vm.call("longLoop", 100'000) == long_loop(100'000));
    CHECK(vm.lines_with("% 2 Subjects::longLoop") == 1);
}

TEST_CASE("jit/policy-refuses-inlining") {
    const machine vm{composition::own_decisions, {"-Xbatch", "-XX:+PrintInlining", only_subjects}};
    CHECK(vm.call("callsSign", -3, 1000) == -1);
    CHECK_THAT(vm.log(), Contains("Subjects::sign called: inlining is off"));
}

TEST_CASE("jit/inlining-forced") {
    const machine vm{composition::own_decisions,
                     {"-Xbatch", "-XX:+PrintInlining", only_subjects, "-XX:CompileCommand=inline,Subjects::sign"}};
    CHECK(vm.call("callsSign", -3, 1000) == -1);
    CHECK_THAT(vm.log(), Contains("Subjects::sign inlined"));
}

TEST_CASE("jit/inlining-size") {
    const machine vm{composition::optimizing_when_hot,
                     {"-Xbatch", "-XX:+PrintInlining", only_subjects, "-XX:FreqInlineSize=9"}};
    CHECK(vm.call("callsSign", -3, 1000) == -1);
    CHECK(vm.call("askSupplier", 0, 1000) == 0);
    CHECK_THAT(vm.log(), Contains("Subjects::sign called: it is too large") && Contains("Subjects::ask inlined"));
}

TEST_CASE("jit/inlining-depth") {
    const machine vm{composition::optimizing_when_hot,
                     {"-Xbatch", "-XX:+PrintInlining", only_subjects, "-XX:MaxInlineLevel=0"}};
    CHECK(vm.call("callsSign", -3, 1000) == -1);
    CHECK_THAT(vm.log(), Contains("Subjects::sign called: too deep"));
}

TEST_CASE("jit/new-paths-spare-class-guards") {
    const machine vm{composition::optimizing_when_hot, {"-Xbatch", only_subjects}};
    vm.call("askAfterSurprises", 0, 3000);
    for (int bit = 0; bit < 6; ++bit) vm.call("askAfterSurprises", 1 << bit, 3000);
    CHECK(vm.lines_with("askAfterSurprises [optimizing] invalidated: ") >= 5);
    CHECK(vm.lines_with("it met another class") == 0);
    vm.call("askAfterSurprises", 1 << 6, 100);
    CHECK(vm.lines_with("it met another class") == 1);
}

TEST_CASE("jit/first-tier-only") {
    const machine vm{composition::optimizing_when_hot, {"-Xbatch", "-XX:TieredStopAtLevel=1"}};
    vm.call("square", 3, 1000);
    CHECK_THAT(vm.log(), Contains("square [baseline] (") && !Contains("counting") && !Contains("optimizing"));
}

TEST_CASE("jit/exclusion") {
    const machine vm{composition::optimizing_when_hot,
                     {"-Xbatch", only_subjects, "-XX:CompileCommand=exclude,*::sign"}};
    CHECK(vm.call("callsSign", -3, 1000) == -1);
    CHECK_THAT(vm.log(), Contains("::callsSign [optimizing] (") && !Contains("::sign ") && !Contains("java."));
}

TEST_CASE("jit/loop-entry") {
    const machine vm{composition::optimizing_when_hot, {"-Xbatch", only_subjects}};
    CHECK(vm.call("longLoop", 1'000'000) == long_loop(1'000'000));
    CHECK(vm.lines_with("% 2 Subjects::longLoop @ 4 [optimizing] (") == 1);
    CHECK(vm.lines_with("longLoop [optimizing] (") == 0);
    CHECK(vm.call("longLoop", 10) == long_loop(10));
}

TEST_CASE("jit/short-loops") {
    const machine vm{composition::optimizing_when_hot, {"-Xbatch", only_subjects}};
    CHECK(vm.call("longLoop", 100, 1000) == long_loop(100));
    CHECK_THAT(vm.log(), Contains("longLoop [optimizing] (") && !Contains("%"));
}

TEST_CASE("jit/declined") {
    const machine vm{composition::scripted_when_hot, {"-Xbatch", only_subjects}};
    CHECK(vm.call("length", 123, 100'000) == 3);
    CHECK(vm.lines_with("length [scripted] declined: it does more than compute with ints") == 1);
    CHECK(vm.lines_with("length [baseline] (") == 1);
}

TEST_CASE("jit/backs-off-and-never-gives-up") {
    const machine vm{composition::optimizing_when_hot, {"-Xbatch"}};
    for (int target = 1; target <= 20; ++target) {
        vm.call("retarget", target);
        CHECK(vm.call("callSite", 0, 5000) == target);
    }
    CHECK(vm.lines_with("Subjects::callSite [optimizing] (") < 20);
    const auto ends_optimized = [&](const std::string& name, int argument) {
        vm.call(name, argument, 300'000);
        return vm.lines_with(name + " [optimizing] (") == vm.lines_with(name + " [optimizing] invalidated: ") + 1;
    };
    CHECK(ends_optimized("callSite", 0));

    for (int path = 0; path < 16; ++path) CHECK(vm.call("newPaths", path, 5000) == path + 1);
    CHECK(ends_optimized("newPaths", 15));
}

TEST_CASE("jit/full-code-cache") {
    const machine vm{composition::optimizing_when_hot,
                     {"-Xcomp", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=1m"}};
    CHECK(vm.call("runMuch", 0, 3) == 59);
    CHECK(vm.lines_with("the code cache is full") == 1);
    vm.collect();
    CHECK(memory().code.now < memory().code.peak);
    vm.call("square", 3);
    CHECK(vm.subject("square").is_compiled);
    CHECK(vm.call("runMuch", 0, 3) == 59);
    CHECK(vm.lines_with("the code cache is full") == 1);
}

TEST_CASE("jit/background") {
    static std::binary_semaphore has_started{0};
    static std::binary_semaphore may_finish{0};
    static std::vector<std::string_view> order;
    scripted::before_each = [](compiler::compilation& job) {
        order.push_back(job.root.name());
        if (order.size() > 1) return;
        has_started.release();
        may_finish.acquire();
    };
    const machine vm{composition::scripted_when_hot, {only_subjects, "-XX:CICompilerCount=1"}};

    // Neither the program nor a collection waits for the compiler.
    vm.call("square", 3, 20);
    has_started.acquire();
    vm.collect();
    vm.call("sign", 3, 20);
    vm.call("choose", 3, 50'000);
    may_finish.release();

    await([&vm] { return vm.lines_with("choose [scripted]") == 1; });
    await([] { return memory().arenas.now == 0; });  // The thread has ended.
    REQUIRE(order.size() >= 2);
    CHECK(order[1] == "choose");
    CHECK(memory().arenas.peak > 0);
}

TEST_CASE("jit/shut-down-while-compiling") {
    static std::binary_semaphore has_started{0};
    scripted::before_each = [](compiler::compilation&) {
        has_started.release();
        std::this_thread::sleep_for(std::chrono::hours{1});
    };
    machine vm{composition::scripted_when_hot,
               {only_subjects, "-XX:NativeMemoryTracking=summary", "-XX:+PrintNMTStatistics"}};
    vm.call("square", 3, 20);
    has_started.acquire();
    vm.shut_down();
    CHECK(vm.lines_with("Native Memory Tracking") == 1);
}

}  // namespace
}  // namespace jit_tests
