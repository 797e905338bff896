#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "hosted_vm.hpp"
#include "task_natives.hpp"

// The checks are in Java. CMakeLists.txt runs them on the other compositions too.

namespace continuations_test {

const std::vector<std::string> scenarios{"Basics", "Pinning", "Roots", "Code", "OwnThreads"};

int run_checks(std::vector<std::string> flags, const std::vector<std::string>& classes) {
    // Otherwise a caller's inlined copy would run, and not the code that a check has asked for.
    for (const std::string subject : {"Code::*", "Basics::catching", "Pinning::inRemovedLocks", "OwnThreads::enter"}) {
        flags.push_back("-XX:CompileCommand=dontinline," + subject);
    }
    const auto vm = boot_vm({.arguments = std::move(flags)});
    bind_task_natives();
    return vm->run_main("Check", classes);
}

TEST_CASE("continuations work in the default VM", "[.alone]") {
    CHECK(run_checks({"-XX:+VerifyHeap"}, scenarios) == 0);
}

TEST_CASE("continuations work when all is compiled", "[.alone]") {
    CHECK(run_checks({"-Xcomp", "-XX:CompileCommand=exclude,j*::*"}, scenarios) == 0);
}

TEST_CASE("continuations work under StressGC", "[.alone]") { CHECK(run_checks({"-XX:+StressGC"}, scenarios) == 0); }

TEST_CASE("continuations work when they are packed", "[.alone]") {
    CHECK(run_checks({"-XX:+VerifyHeap", "-Xbatch"},
                     {"Crowding", "Basics", "Pinning", "Roots", "Code", "OwnThreads"}) == 0);
}

TEST_CASE("continuations work under StressDeopt", "[.alone]") {
    CHECK(run_checks({"-XX:+StressDeopt"}, scenarios) == 0);
}

TEST_CASE("a million interpreted continuations fit", "[.alone]") { CHECK(run_checks({"-Xint"}, {"Crowd"}) == 0); }

TEST_CASE("a million baseline continuations fit", "[.alone]") {
    CHECK(run_checks({"-XX:TieredStopAtLevel=1", "-Xbatch"}, {"Crowd"}) == 0);
}

TEST_CASE("a million optimised continuations fit", "[.alone]") { CHECK(run_checks({"-Xbatch"}, {"Crowd"}) == 0); }

}  // namespace continuations_test
