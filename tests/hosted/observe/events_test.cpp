#include <catch2/catch.hpp>

#include <algorithm>
#include <string>
#include <vector>

#include <vmkit/observe/instruction_counts.hpp>
#include <vmkit/vm.hpp>

#include "../../../examples/collectors/mark_sweep.hpp"
#include "diary.hpp"

namespace observe_tests {

using texts = std::vector<std::string>;
using cold_vm = vmkit::vm<cold_diary, heap_census>;

/// The observer, once its VM has played the scene and ended.
template <class Machine, class Observer>
const Observer& after(const char* scene, texts flags = {}) {
    Machine vm{{.class_path = {VMKIT_TEST_CLASSES}, .arguments = std::move(flags)}};
    REQUIRE(vm.run_main("Subject", {scene}) == 0);
    return vm.template observer<Observer>();
}

/// Whether `wanted` are among `lines`, in order.
bool has_in_order(const texts& lines, const texts& wanted) {
    auto next = wanted.begin();
    for (const std::string& line : lines) {
        if (next != wanted.end() && line == *next) ++next;
    }
    return next == wanted.end();
}

TEST_CASE("observers join a VM once each and in order") {
    STATIC_REQUIRE(std::is_same_v<vmkit::vm<cold_diary>::with<heap_census, cold_diary>, cold_vm>);
    STATIC_REQUIRE(
        std::is_same_v<cold_vm::with<vmkit::gc::immix>, vmkit::vm<cold_diary, vmkit::gc::immix, heap_census>>);
    STATIC_REQUIRE(std::is_same_v<cold_vm::with<none>, vmkit::vm<>>);
    STATIC_REQUIRE(std::is_same_v<cold_vm::with<call_diary, none>, vmkit::vm<call_diary>>);
    CHECK_THAT((vmkit::vm<call_diary, instruction_counts>::describe()),
               Catch::EndsWith(", observe_tests::call_diary, observe::instruction_counts>"));
}

TEST_CASE("allocations are sampled at full speed unless the collector has a fast path of its own") {
    using vmkit::layout::wide;
    STATIC_REQUIRE(has_sampled_fast_path<vmkit::gc::generational<>::collector<wide>>);
    STATIC_REQUIRE(has_sampled_fast_path<vmkit::gc::immix::collector<wide>>);
    STATIC_REQUIRE(!has_sampled_fast_path<example::mark_sweep::collector<wide>>);
}

TEST_CASE("a class is heard of in each phase", "[.alone]") {
    const cold_diary& heard = after<cold_vm, cold_diary>("classes");
    CHECK(heard.lines.front() == "start " VMKIT_TEST_CLASSES);
    CHECK(heard.lines.back() == "end");
    CHECK(heard.lines_starting("Subject$Followed: ") ==
          texts{"ask 'app'", "ask 'platform'", "ask 'bootstrap'", "load 'app'", "verify", "prepare", "begin",
                "class java.lang.Math", "method java.lang.Math.abs(I)I", "field Subject$Followed.number", "ready"});
    CHECK(heard.lines_starting("Subject$Broken: ").back() == "ready failed");
    CHECK(heard.lines_starting("unload Subject") == texts{"$Passing"});
}

TEST_CASE("every tier's allocations and every collection are heard of", "[.alone]") {
    const heap_census& heard =
        after<cold_vm, heap_census>("heap", {"-Xmn2m", "-Xbatch", "-XX:+VerifyHeap", "-Dvmkit.sampling.bytes=1000"});
    CHECK(heard.cells == 300'000);
    CHECK(heard.sampled_cell_bytes == Approx(300'000 * 16).epsilon(0.1));
    CHECK(heard.array_size == 4016);

    REQUIRE(heard.collections.size() >= 3);
    const collection& first = heard.collections.front();
    REQUIRE(first.ages);
    CHECK(first.cause == "Allocation Failure");
    CHECK(first.ages->bytes[1] > 0);
    CHECK(first.used_after < first.used_before);
    CHECK(heard.collections.back().is_whole);
    CHECK(heard.collections.back().cause == "System.gc()");

    std::size_t promoted = 0;
    std::uint64_t number = 0;
    for (const collection& each : heard.collections) {
        promoted += each.promoted;
        CHECK(each.number == number++);
        CHECK(each.used_after <= each.committed);
        CHECK(std::any_of(heard.safepoints.begin(), heard.safepoints.end(), [&](const safepoint& pause) {
            return pause.reached <= each.time.started && each.time.ended <= pause.time.ended;
        }));
    }
    constexpr std::size_t kept_cells = std::size_t{75'000} * 16;
    CHECK(promoted >= kept_cells);
    CHECK(promoted < 3 * kept_cells);
}

TEST_CASE("a loop is heard of on its way through the tiers and back", "[.alone]") {
    const texts heard = after<cold_vm, cold_diary>("compilers", {"-Xbatch"}).lines_starting("Subject::spin ");
    CAPTURE(heard);
    CHECK(has_in_order(
        heard, {"compile baseline", "enter baseline", "queue optimizing", "compile optimizing", "enter optimizing",
                "give up: it reached code that had never run", "leave: it reached code that had never run"}));
}

TEST_CASE("a thread is heard of as it starts and blocks and ends", "[.alone]") {
    const cold_diary& heard = after<cold_vm, cold_diary>("threads");
    const std::string rival = "thread rival \"é🙂\"\n\\";
    CHECK(has_in_order(heard.lines, {"thread main starts", rival + " starts", "blocked on Subject$Prize",
                                     rival + " ends", "thread main ends"}));
    CHECK(heard.lines_starting("thread Reference Handler") == texts{" daemon"});
}

TEST_CASE("reading one thread's stack does not stop the world", "[.alone]") {
    CHECK(after<cold_vm, heap_census>("traces", {"-Xint"}).safepoints.size() < 10);
}

TEST_CASE("each method that is entered is left by a return or an exception", "[.alone]") {
    const call_diary& heard = after<vmkit::vm<call_diary>, call_diary>("methods", {"-Xss256k"});
    CHECK(heard.lines_starting("Subject$Calls ") == texts{"enter outer", "enter middle", "enter divide", "throw divide",
                                                          "throw middle", "enter divide", "return divide",
                                                          "return outer"});
    const std::size_t entries = heard.lines_starting("Subject$Abyss enter").size();
    CHECK(entries > 1000);
    CHECK(heard.lines_starting("Subject$Abyss throw").size() == entries);
}

TEST_CASE("instructions are counted exactly under threads", "[.alone]") {
    const auto& counts = after<vmkit::vm<instruction_counts>, instruction_counts>(
        "instructions", {"-Dvmkit.instruction_counts.ranks=0"});
    const auto count_of = [&](const texts& sequence) {
        const auto ranks = counts.ranked(sequence.size());
        const auto found =
            std::find_if(ranks.begin(), ranks.end(), [&](const auto& each) { return each.instructions == sequence; });
        return found != ranks.end() ? found->count : 0;
    };
    const std::string remainder = "remainder<double>";
    CHECK(count_of({remainder}) == 40'000);
    CHECK(count_of({remainder, remainder}) == 20'000);
    CHECK(count_of({remainder, remainder, "add_constant<int>"}) == 20'000);
    CHECK(count_of({remainder, remainder, remainder}) == 0);
}

}  // namespace observe_tests
