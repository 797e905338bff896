// Compiling on request, and the contract of backends.

#include <catch2/catch.hpp>

#include <vmkit/jit/baseline.hpp>
#include <vmkit/jit/optimizing.hpp>
#include <vmkit/jit/tiers.hpp>
#include <vmkit/testing/jit_contract.hpp>

#include "backends/integers_only.hpp"
#include "machines.hpp"

namespace jit_tests {
namespace {

using namespace vmkit;
using Catch::Contains;

TEST_CASE("jit/baseline-contract") {
    const machine vm{composition::baseline_on_request};
    CHECK(testing::check_jit<jit::baseline>().text() == "");
    CHECK(vm.lines_with("counting") == 0);
}

TEST_CASE("jit/optimizing-contract") {
    const machine vm{composition::optimizing_on_request, {"-XX:+VerifyIR"}};
    CHECK(testing::check_jit<jit::optimizing<>>().text() == "");
    CHECK(vm.lines_with("declined") == 0);
}

TEST_CASE("jit/example-contract") {
    const machine vm{composition::example_on_request};
    CHECK(testing::check_jit<jit::tiers<jit::baseline, example::integers_only>>().text() == "");
    CHECK(vm.lines_with("[example::integers_only] (") == 12);
    CHECK(vm.lines_with("[baseline] (") == 6);
}

TEST_CASE("jit/broken-contract") {
    const machine vm{composition::scripted_on_request};
    scripted::miscompiles = true;
    CHECK(testing::check_jit<scripted>().text() == "its code does just what the interpreter does\n");
}

TEST_CASE("jit/idle-contract") {
    struct nameless : scripted {
        static std::string name() { return ""; }
    };
    CHECK(testing::check_jit<nameless>().text() == "it has a name\nit is checked on a thread of a running VM\n");

    scripted::before_each = [](compiler::compilation&) { throw compiler::abandoned{"it takes nothing"}; };
    const machine vm{composition::scripted_on_request};
    CHECK(testing::check_jit<scripted>().text() == "it makes machine code if it says that it compiles\n");
}

TEST_CASE("jit/contract-with-tiering") {
    const machine vm{composition::always_counting};
    CHECK(testing::check_jit<jit::baseline>().text() == "it is checked with tiering::off\n");
}

TEST_CASE("jit/compile-and-revert") {
    const machine vm{composition::example_on_request, {"-XX:CompileCommand=exclude,Subjects::sign"}};
    CHECK(vm.call("square", 5, 100'000) == 25);
    CHECK(vm.log() == "");
    CHECK_FALSE(vm.revert({"Subjects", "square"}));

    CHECK(vm.compile({"Subjects", "square"}));
    CHECK(vm.compile({"Subjects", "square", "(I)I"}));
    CHECK(vm.lines_with("square [example::integers_only] (") == 1);
    CHECK(vm.call("square", 6) == 36);

    CHECK(vm.revert({"Subjects", "square"}));
    vm.collect();
    CHECK(vm.call("square", 7, 100'000) == 49);
    CHECK_FALSE(vm.subject("square").is_compiled);

    // It has never run, and the top tier declines it.
    CHECK(vm.compile({"Subjects", "length"}));
    CHECK(vm.lines_with("length [baseline] (") == 1);
    CHECK(vm.call("length", 1234) == 4);
    CHECK_FALSE(vm.compile({"Subjects", "sign"}));
}

TEST_CASE("jit/naming-a-method") {
    const machine vm{composition::baseline_on_request};
    CHECK(vm.compile({"Subjects", "overloaded", "(J)J"}));
    CHECK(vm.compile({"java.lang.String", "hashCode"}));
    CHECK_THROWS_AS(vm.revert({"Subjects", "missing"}), std::invalid_argument);
    CHECK_THROWS_WITH(vm.compile({"Subjects", "missing"}), "Subjects declares no method missing");
    CHECK_THROWS_WITH(vm.compile({"Subjects", "overloaded"}),
                      "Subjects needs a descriptor for its method overloaded; it has (I)I, (J)J");
    CHECK_THROWS_WITH(vm.compile({"Subjects", "square", "()V"}), "Subjects declares no method square()V; it has (I)I");
    CHECK_THROWS_WITH(vm.compile({"no.Such", "run"}), Contains("no.Such") && Contains("ClassNotFoundException"));
    CHECK_THROWS_WITH(vm.compile({"java.lang.Runnable", "run"}), "java.lang.Runnable.run is abstract");
}

TEST_CASE("jit/arena-limit") {
    std::vector<compiler::effort> attempts;
    scripted::before_each = [&attempts](compiler::compilation& job) {
        attempts.push_back(job.level);
        const bool fits = job.root.name() == "square" && job.level == compiler::effort::without_escape_analysis;
        static_cast<void>(job.arena.allocate(fits ? 900 * kibibyte : 2 * mebibyte));
    };
    const machine vm{composition::scripted_on_request, {"-XX:CompileArenaLimit=1m"}};
    using enum compiler::effort;

    CHECK_FALSE(vm.compile({"Subjects", "sign"}));
    CHECK_FALSE(vm.compile({"Subjects", "sign"}));
    CHECK(attempts == std::vector{full, without_escape_analysis, little_inlining});
    CHECK(vm.lines_with("sign [scripted] declined: it needs more than -XX:CompileArenaLimit") == 1);
    CHECK(vm.call("sign", -4) == -1);

    CHECK(vm.compile({"Subjects", "square"}));
    CHECK(vm.call("square", 4) == 16);
}

TEST_CASE("jit/policy-chooses-calls") {
    const machine vm{composition::own_choices,
                     {"-Xbatch", "-XX:+PrintInlining", "-XX:CompileCommand=compileonly,Subjects*::*"}};
    CHECK(vm.call("askSupplier", 0, 1000) == 0);
    CHECK(vm.lines_with("Subjects::ask inlined") == 1);
    CHECK(vm.lines_with("First::getAsInt called: it was not chosen") == 1);
}

}  // namespace
}  // namespace jit_tests
