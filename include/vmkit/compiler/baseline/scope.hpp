#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/runtime/frames/frame.hpp>

namespace vmkit::compiler::baseline {

/// What the compiler works out about a method before it emits any of it.
struct survey {
    /// The paths that lead to an instruction.
    struct arrivals {
        std::uint32_t jumps = 0;
        /// Some come from code that is not yet emitted, or from the interpreter, so nothing can be assumed here.
        bool is_open = false;
    };

    explicit survey(const method& surveyed) : graph{*surveyed.body}, live{graph}, arriving(graph.size()) {
        for (std::uint32_t index = 0; index < graph.size(); ++index) {
            const std::uint8_t opcode = code::instruction_at<code::header>(graph[index].pc).opcode();
            arriving[index].is_open |= opcode == code::opcode_of<code::op::loop>;
            for (const std::uint32_t target : graph.targets(index)) {
                ++arriving[target].jumps;
                arriving[target].is_open |= target <= index;
            }
            returns +=
                opcode == code::opcode_of<code::op::return_value> || opcode == code::opcode_of<code::op::return_void>;
            keeps_receiver &= graph[index].result != code::argument_register(0);
        }
        keeps_receiver &= !surveyed.is_static();
        has_loops = std::ranges::any_of(arriving, &arrivals::is_open);
    }

    bool is_merge(std::uint32_t index) const {
        const bool is_fallen_into = index == 0 || graph[index - 1].falls_through;
        return arriving[index].is_open || arriving[index].jumps + (is_fallen_into ? 1 : 0) > 1;
    }

    /// A measure of the machine code for a method with no loops: that for instructions which have never run is left
    /// out.
    unsigned weight() const {
        std::vector<bool> reached(graph.size() + 1);
        reached[0] = true;
        unsigned total = 0;
        for (std::uint32_t index = 0; index < graph.size(); ++index) {
            const code::header head = code::instruction_at<code::header>(graph[index].pc);
            if (!reached[index] || !head.has_operands()) continue;
            const bool is_call = head.opcode() >= code::call_opcode(code::call_kind::static_method);
            total += is_call ? 4 : 1;
            if (graph[index].falls_through) reached[index + 1] = true;
            for (const std::uint32_t target : graph.targets(index)) reached[target] = true;
        }
        return total;
    }

    code::flow_graph graph;
    code::liveness live;
    std::vector<arrivals> arriving;
    unsigned returns = 0;
    bool has_loops = false;
    /// The first argument is `this` throughout.
    bool keeps_receiver = true;
};

/// The method being compiled, or a call that is being inlined into it. An inlined call has its slots just where the
/// interpreter would put its frame, so the frame can be completed whenever it is needed.
struct scope {
    const method& running;
    const survey& shape;
    const scope* caller = nullptr;
    /// The slot of its frame.
    int base = 0;
    unsigned depth = 0;
    /// The instruction being compiled.
    std::uint32_t index = 0;
    /// Within the call instruction, once its arguments are passed.
    code::code_pointer pc = nullptr;

    const code::body& body() const { return shape.graph.code(); }
    std::uint32_t index_of(code::destination to) const { return shape.graph.index_at(node().pc + to.offset); }
    const code::flow_graph::node& node() const { return shape.graph[index]; }
    /// Its callers' slots lie above this.
    int highest_slot() const { return base + code::argument_register(running.argument_count) - 1; }
    /// The arguments of its calls lie below this.
    int lowest_register() const { return base + frame::position_slot - body().register_count; }
    int lowest_slot() const { return base - static_cast<int>(body().frame_size / sizeof(std::uint64_t)); }
    code::reg register_at(int slot) const { return static_cast<code::reg>(slot - base); }
};

/// The scope that is being compiled. The driver moves it, and each part of the emitter reads it.
struct scope_cursor {
    scope* current = nullptr;

    scope* operator->() const { return current; }
    scope& operator*() const { return *current; }
};

}  // namespace vmkit::compiler::baseline
