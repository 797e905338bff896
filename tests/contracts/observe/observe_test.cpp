#include <catch2/catch.hpp>

#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <vmkit/observe/allocation_profile.hpp>
#include <vmkit/observe/cpu_profile.hpp>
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

struct needs_frames {
    static void on_allocation_sample(const observe::allocation_sample& event) {
        if (event.stack.frames.empty()) throw std::logic_error{"no frame"};
    }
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

TEST_CASE("the stock profiles keep the laws, and sum the weights of equal stacks") {
    observe::cpu_profile cpu;
    CHECK(testing::check_observer(cpu, with_property("vmkit.cpu_profile.file", "/dev/null")).text().empty());
    CHECK_THAT('\n' + cpu.collapsed(), Catch::Contains("\njava.lang.Thread::run;Busy7::Busy7 40000\n") &&
                                           Catch::Contains("\n[truncated];java.lang.Thread::run;Plain::Plain 10000\n"));

    observe::allocation_profile heap;
    CHECK(testing::check_observer(heap, with_property("vmkit.allocation_profile.file", "/dev/null")).text().empty());
    CHECK_THAT('\n' + heap.collapsed(),
               Catch::Contains("\nBusy7 4000\n") &&
                   Catch::Contains("\njava.lang.Thread::run;Busy7::Busy7;java.lang.String[][] 4000\n"));
}

TEST_CASE("any name stays one frame of a collapsed stack") {
    const std::vector<observe::stack_frame> frames{{{{"p/a b"}, "c;d\r\ne\t100% 7"}},
                                                   {{{"\xc3\xa9"}, "\xe2\x80\xa8\xc2\x85\xc0\x80"}}};
    observe::collapsed_stacks stacks;
    stacks.add({frames}, observe::class_name{"[I"}, 5);
    std::string text;
    stacks.for_each_line([&](std::string_view line) { text += line; });
    CHECK(text == "\xc3\xa9::%E2%80%A8%C2%85%00;p.a%20b::c%3Bd%0D%0Ae%09100%25%207;int[] 5\n");
}

TEST_CASE("the example observers keep the laws") {
    example::allocation_sites sites;
    CHECK(testing::check_observer(sites).text().empty());
    CHECK(sites.bytes().at({"Plain::Plain", -1}) == 2000);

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
    CHECK(testing::check_observer<needs_frames>().text() == "on_allocation_sample throws nothing\n");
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
    const options maybe = with_property("vmkit.cpu_profile.lines", "maybe");
    CHECK_THROWS_WITH(observe::cpu_profile{}.on_vm_start({maybe}),
                      "-Dvmkit.cpu_profile.lines must be true or false, not \"maybe\"");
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
