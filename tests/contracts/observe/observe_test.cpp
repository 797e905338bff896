#include <catch2/catch.hpp>

#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <vmkit/observe/execution/instruction_watch.hpp>
#include <vmkit/observe/instruction_counts.hpp>
#include <vmkit/observe/trace.hpp>
#include <vmkit/testing/observe_contract.hpp>

#include "../../../examples/policies/observe.hpp"
#include "contracts/nameless.hpp"

using namespace vmkit;

namespace {

/// Takes for granted that each exit had an entry.
struct trusting_call_stack {
    void on_method_entry(const observe::method_entry&) { ++depth; }
    void on_method_exit(const observe::method_exit&) {
        if (depth-- == 0) throw std::logic_error{"the stack is empty"};
    }

    static inline thread_local int depth = 0;
};

struct needs_names {
    static void on_thread_start(const observe::thread_start& event) { static_cast<void>(event.name.at(0)); }
};

struct needs_one_thread {
    void on_allocation(const observe::allocation&) const {
        if (std::this_thread::get_id() != owner) throw std::logic_error{"another thread"};
    }

    std::thread::id owner = std::this_thread::get_id();
};

struct needs_ages {
    static void on_collection(const observe::collection& event) { static_cast<void>(event.ages.value()); }
};

options with_property(std::string_view key, const char* text) { return {.properties = {{std::string{key}, text}}}; }

std::vector<std::string> spelled(const std::vector<observe::instruction_counts::rank>& ranks) {
    std::vector<std::string> lines;
    lines.reserve(ranks.size());
    for (const auto& each : ranks)
        lines.push_back(formatted("{}={}", plain_text::join(each.instructions, ' '), each.count));
    return lines;
}

}  // namespace

TEST_CASE("the stock observers keep the laws") {
    CHECK(testing::check_observer<observe::trace>(with_property(observe::trace::file_property, "/dev/null"))
              .text()
              .empty());
    const options quiet = with_property(observe::instruction_counts::ranks_property, "0");
    observe::instruction_counts counts;
    CHECK(testing::check_observer(counts, quiet).text().empty());
    CHECK(spelled(counts.ranked(3)) == std::vector<std::string>{"opcode_0 opcode_1 opcode_2=206"});
}

TEST_CASE("the example observer keeps the laws") {
    example::pause_watch watch;
    CHECK(testing::check_observer(watch).text().empty());
    CHECK(watch.collections == 12);
    CHECK(watch.promoted == 6 * 512);
}

TEST_CASE("the contract names the function that breaks it") {
    CHECK(testing::check_observer<trusting_call_stack>().text() == "on_method_exit throws nothing\n");
    CHECK(testing::check_observer<needs_names>().text() == "on_thread_start throws nothing\n");
    CHECK(testing::check_observer<needs_one_thread>().text() == "on_allocation throws nothing\n");
    CHECK(testing::check_observer<needs_ages>().text() == "on_collection throws nothing\n");
    CHECK(testing::check_observer<nameless<example::pause_watch>>().text() == "it has a name\n");
}

TEST_CASE("sequences count only neighbours that ran one after the other") {
    observe::instruction_counts counts;
    // It runs a b, branches back, runs a b c, and branches away to another a.
    const auto run = [&](char letter, address place) {
        counts.on_instruction({{}, static_cast<std::uint8_t>(letter), std::string{letter}, place, 4});
    };
    run('a', 100);
    run('b', 104);
    run('a', 100);
    run('b', 104);
    run('c', 108);
    run('a', 200);
    CHECK(spelled(counts.ranked(1)) == std::vector<std::string>{"a=3", "b=2", "c=1"});
    CHECK(spelled(counts.ranked(2)) == std::vector<std::string>{"a b=2", "b c=1"});
    CHECK(spelled(counts.ranked(3)) == std::vector<std::string>{"a b c=1"});
    CHECK_THAT(counts.report(1), Catch::Contains("6 instructions ran") && Catch::Contains("3  50.00%  a\n\nPairs"));
}

TEST_CASE("a bad setting of a stock observer ends the start") {
    const options many = with_property(observe::instruction_counts::ranks_property, "many");
    CHECK_THROWS_WITH(observe::instruction_counts{}.on_vm_start({many}),
                      "-Dvmkit.instruction_counts.ranks must be a whole number, not \"many\"");
}

TEST_CASE("each instruction has a name of its own") {
    std::set<std::string_view> names;
    for (std::size_t opcode = 0; opcode < code::instruction_set::size; ++opcode) {
        const std::string_view name = observe::instruction_name(static_cast<std::uint8_t>(opcode));
        CAPTURE(name);
        CHECK(names.insert(name).second);
    }
    CHECK(names.contains("add_constant<int>"));
    CHECK(names.contains("convert<int,long>"));
}
