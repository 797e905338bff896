#pragma once

#include <algorithm>

#include <vmkit/compiler/regalloc/program.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::regalloc {

namespace detail {

/// An edge that is a block's only way in has that block's frequency. The others share what is left.
inline void estimate_edge_frequencies(const block& from) {
    double left = from.frequency;
    unsigned sharers = 0;
    for (edge* each : from.successors) {
        if (each->to->predecessors.size() == 1) {
            each->frequency = each->to->frequency;
            left -= each->frequency;
        } else {
            ++sharers;
        }
    }
    for (edge* each : from.successors) {
        if (each->to->predecessors.size() == 1) continue;
        each->frequency = std::min(std::max(left, from.frequency / 1000) / sharers, each->to->frequency);
    }
}

}  // namespace detail

VMKIT_DECL program::program(ir::graph& lowered)
    : graph{lowered},
      blocks{&lowered.arena()},
      edges{lowered.make_array<std::span<edge*>>(lowered.blocks.size())},
      homes{lowered.make_array<home>(lowered.node_count())} {
    constexpr double least_frequency = 1e-9;
    blocks.reserve(graph.blocks.size());
    for (const ir::block* each : graph.blocks) {
        block& added = graph.make<block>(&graph.arena());
        added.source = each;
        added.index = each->index;
        added.frequency = std::max(each->frequency, least_frequency);
        blocks.push_back(&added);
    }

    const std::span<edge*> by_other_end = graph.make_array<edge*>(blocks.size());
    for (block* to : blocks) {
        for (std::uint32_t i = 0; i < to->source->predecessors.size(); ++i) {
            block* const from = blocks[to->source->predecessors[i]->index];
            if (!from->successors.empty() && from->successors.back()->to == to) continue;
            to->predecessors.push_back(&graph.make<edge>(from, to, 0.0, i));
            from->successors.push_back(to->predecessors.back());
        }
    }
    for (const block* from : blocks) {
        for (edge* each : from->successors) by_other_end[each->to->index] = each;
        const list<ir::block*>& successors = from->source->successors;
        edges[from->index] = graph.make_array<edge*>(successors.size());
        for (std::size_t i = 0; i < successors.size(); ++i) edges[from->index][i] = by_other_end[successors[i]->index];
        detail::estimate_edge_frequencies(*from);
    }
}

}  // namespace vmkit::compiler::regalloc
