// What counting baseline code leaves in a method's profile.

#include <catch2/catch.hpp>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/compiler/profile/profile.hpp>
#include <vmkit/runtime/classes/java_class.hpp>

#include "machines.hpp"

namespace jit_tests {
namespace {

using namespace vmkit;
using compiler::method_profile;

/// The instructions that the method's first branch or switch consists of, and leads to.
std::vector<code::code_pointer> first_fork(const method& searched) {
    const code::flow_graph graph{*searched.body};
    std::uint32_t index = 0;
    while (graph.targets(index).empty()) ++index;
    std::vector found{graph[index].pc};
    for (const std::uint32_t target : graph.targets(index)) found.push_back(graph[target].pc);
    std::sort(found.begin(), found.end());
    return found;
}

compiler::receiver_counts receivers_of_ask(const machine& vm) {
    const method& ask = vm.subject("ask");
    return method_profile{ask}.receivers_at(ask.start);
}

TEST_CASE("jit/branch-counts") {
    const machine vm{composition::always_counting};
    vm.call("sign", 1);  // The first call is interpreted.
    vm.call("sign", 1, 30);
    vm.call("sign", -1, 7);
    vm.call("callsSign", 1);
    vm.call("callsSign", -1, 100);

    const method_profile profile{vm.subject("sign")};
    const code::code_pointer branch = first_fork(vm.subject("sign"))[0];
    CHECK(profile.branch_at(branch).taken == 31);
    CHECK(profile.branch_at(branch).not_taken == 107);

    profile.note_failure(branch, deopt_reason::untaken_path);
    CHECK(profile.has_failed(branch, deopt_reason::untaken_path));
    CHECK_FALSE(profile.has_failed(branch, deopt_reason::other_class));
}

TEST_CASE("jit/switch-counts") {
    const machine vm{composition::always_counting};
    vm.call("choose", 0, 4);
    vm.call("choose", 9, 5);
    const method_profile profile{vm.subject("choose")};
    const std::vector<code::code_pointer> fork = first_fork(vm.subject("choose"));
    CHECK(profile.arrivals_at(fork[1]) == 3);
    CHECK(profile.arrivals_at(fork[2]) == 0);
    CHECK(profile.arrivals_at(fork[3]) == 5);
}

TEST_CASE("jit/receiver-counts") {
    const machine vm{composition::always_counting};
    vm.call("askSupplier", 0, 11);
    vm.call("askSupplier", 1, 20);
    compiler::receiver_counts seen = receivers_of_ask(vm);
    CHECK(seen.rows[0].type->name() == "Subjects$Second");
    CHECK(seen.rows[1].count == 10);
    CHECK(seen.others == 0);

    vm.call("askSupplier", 2, 1000);
    seen = receivers_of_ask(vm);
    CHECK(seen.rows[0].type->name() == "Subjects$Late");
    CHECK(seen.rows[0].count == 1000);
    CHECK(seen.rows[1].count == 20);
    CHECK(seen.others == 10);
}

TEST_CASE("jit/dead-receivers") {
    const machine vm{composition::always_counting};
    CHECK(vm.call("askHiddenClass", 51) == 153);
    REQUIRE(receivers_of_ask(vm).rows[0].type != nullptr);
    vm.collect();
    CHECK(receivers_of_ask(vm).rows[0].type == nullptr);
    CHECK(receivers_of_ask(vm).others == 50);
}

}  // namespace
}  // namespace jit_tests
