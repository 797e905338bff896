#pragma once

#include <algorithm>

#include <vmkit/code/flow_graph.hpp>
#include <vmkit/code/instruction_set.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::code {

namespace detail {

struct operand_collector {
    flow_graph::node& node;
    std::uint32_t offset;
    std::vector<reg>& inputs;
    std::vector<std::uint32_t>& targets;

    template <class T>
    void note(in<T> input) const {
        if (input.slot != no_register) inputs.push_back(input.slot);
    }
    template <class T>
    void note(out<T> result) const {
        node.result = result.slot;
        node.result_is_reference = std::same_as<T, reference>;
    }
    void note(destination to) const { targets.push_back(offset + to.offset); }
    void note(const auto&) const {}

    void operator()(const auto&... operands) const { (note(operands), ...); }
};

/// For each instruction, the registers that hold a reference on every path to it.
class reference_flow {
public:
    reference_flow(const flow_graph& graph, std::span<const reg> reference_arguments)
        : graph_{graph}, before_{graph.size() + std::size_t{1}, graph.code().column_count(), true} {
        std::ranges::fill(before_.row(0), 0);
        for (const reg argument : reference_arguments) bit_matrix::assign(before_.row(0), column(argument), true);
        while (propagate()) {
        }
    }

    bool holds_reference(std::uint32_t instruction, reg slot) const { return before_.test(instruction, column(slot)); }

private:
    std::size_t column(reg slot) const { return graph_.code().column_of(slot); }

    /// Returns whether an instruction that was already passed has changed.
    bool propagate() {
        bool repeat = false;
        const bit_matrix::row_words state = before_.row(graph_.size());
        for (std::uint32_t index = 0; index < graph_.size(); ++index) {
            const auto flow_to = [&](std::uint32_t successor) {
                repeat |= bit_matrix::intersect(before_.row(successor), state) && successor <= index;
            };
            const flow_graph::node& node = graph_[index];
            std::ranges::copy(before_.row(index), state.begin());
            graph_.for_each_handler(index, flow_to);
            if (node.result != no_register) bit_matrix::assign(state, column(node.result), node.result_is_reference);
            if (node.falls_through) flow_to(index + 1);
            for (const std::uint32_t target : graph_.targets(index)) flow_to(target);
        }
        return repeat;
    }

    const flow_graph& graph_;
    /// The last row is scratch.
    bit_matrix before_;
};

}  // namespace detail

VMKIT_DECL flow_graph::flow_graph(const body& code) : code_{&code} {
    nodes_.reserve(code.size / 8 + 2);
    inputs_.reserve(code.size / 4);
    for (std::uint32_t offset = 0;;) {
        node& added = nodes_.emplace_back(node{.pc = code.start + offset,
                                               .first_input = static_cast<std::uint32_t>(inputs_.size()),
                                               .first_target = static_cast<std::uint32_t>(targets_.size())});
        if (offset == code.size) break;
        const detail::operand_collector collector{added, offset, inputs_, targets_};
        offset += visit_instruction(added.pc, [&collector]<class Op>(const Op& instruction) {
            instruction.operands(collector);
            collector.node.is_pure = is_pure<Op>;
            collector.node.falls_through = !ends_flow<Op>;
            return size_of(instruction);
        });
    }
    for (std::uint32_t& target : targets_) target = index_at(code.start + target);
    for (const handler& each : code.handlers()) handler_starts_.push_back(index_at(code.start + each.offset));
}

VMKIT_DECL std::uint32_t flow_graph::index_at(code_pointer pc) const {
    const auto after = std::ranges::upper_bound(nodes_, pc, {}, &node::pc);
    return static_cast<std::uint32_t>(after - nodes_.begin() - 1);
}

VMKIT_DECL liveness::liveness(const flow_graph& graph, handlers treatment)
    : code_{&graph.code()}, live_{graph.size() + std::size_t{1}, code_->column_count(), false} {
    const bit_matrix::row_words state = live_.row(graph.size());
    for (bool repeat = true; repeat;) {
        bool changed = false;
        bool loops = false;
        for (std::uint32_t index = graph.size(); index-- != 0;) {
            std::ranges::fill(state, 0);
            if (graph[index].falls_through) bit_matrix::unite(state, live_.row(index + 1));
            const auto flow_from = [&](std::uint32_t successor) {
                bit_matrix::unite(state, live_.row(successor));
                loops |= successor <= index;
            };
            for (const std::uint32_t target : graph.targets(index)) flow_from(target);
            const reg result = graph[index].result;
            if (result != no_register) bit_matrix::assign(state, code_->column_of(result), false);
            for (const reg input : graph.inputs(index)) bit_matrix::assign(state, code_->column_of(input), true);
            if (treatment == handlers::followed) graph.for_each_handler(index, flow_from);
            changed |= bit_matrix::unite(live_.row(index), state);
        }
        repeat = changed && loops;
    }
}

VMKIT_DECL std::vector<reg> reference_registers(const body& code, code_pointer pc,
                                                std::span<const reg> reference_arguments) {
    const flow_graph graph{code};
    const liveness live{graph};
    const detail::reference_flow references{graph, reference_arguments};
    const std::uint32_t index = graph.index_at(pc);
    // Once a call has been made the callee has the arguments, and the caller must not keep them alive.
    const bool is_in_call = pc != graph[index].pc;
    const auto is_needed = [&](reg slot) {
        if (!code.is_temporary(slot)) return true;
        if (!is_in_call) return live.is_live_before(index, slot);
        return slot != graph[index].result && live.is_live_before(index + 1, slot);
    };

    std::vector<reg> found;
    const auto consider = [&](reg slot) {
        if (references.holds_reference(index, slot) && is_needed(slot)) found.push_back(slot);
    };
    for (unsigned i = 0; i < code.argument_count; ++i) consider(argument_register(i));
    for (unsigned i = 0; i < code.register_count; ++i) consider(own_register(i));
    return found;
}

}  // namespace vmkit::code
