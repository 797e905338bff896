#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {
namespace control_flow {

constexpr std::uint32_t unreached = ~std::uint32_t{0};

inline void number_blocks(graph& changed) {
    std::uint32_t index = 0;
    for (block* const each : changed.blocks) each->index = index++;
}

/// The likelier way of a branch is searched last, so that it comes first in reverse postorder.
inline block& successor_to_search(const block& from, std::size_t turn) {
    const list<block*>& all = from.successors;
    const bool prefers_second = all.size() == 2 && all[1]->frequency > all[0]->frequency;
    return *all[prefers_second ? turn : all.size() - 1 - turn];
}

/// Keeps the predecessors at `places`, in that order, with their inputs of the phis.
inline void select_predecessors(block& merge, const std::vector<std::size_t>& places) {
    const auto select = [&](auto& all) {
        const std::vector before(all.begin(), all.end());
        for (std::size_t index = 0; index < places.size(); ++index) all[index] = before[places[index]];
    };
    select(merge.predecessors);
    merge.predecessors.resize(places.size());
    for (node* const phi : merge.phis) {
        select(phi->inputs);
        phi->inputs = phi->inputs.first(places.size());
    }
}

inline std::vector<std::size_t> places_of_predecessors(const block& merge, auto is_wanted) {
    std::vector<std::size_t> places;
    for (std::size_t index = 0; index < merge.predecessors.size(); ++index) {
        if (is_wanted(*merge.predecessors[index])) places.push_back(index);
    }
    return places;
}

inline void keep_reachable_in_reverse_postorder(graph& changed) {
    struct visit {
        block* at;
        std::size_t turn;
    };
    for (block* const each : changed.blocks) each->index = unreached;
    std::vector<visit> path{{changed.blocks.front(), 0}};
    path.back().at->index = 0;
    changed.blocks.clear();
    while (!path.empty()) {
        visit& last = path.back();
        if (last.turn == last.at->successors.size()) {
            changed.blocks.push_back(last.at);
            path.pop_back();
        } else if (block& next = successor_to_search(*last.at, last.turn++); next.index == unreached) {
            next.index = 0;
            path.push_back({&next, 0});
        }
    }
    std::reverse(changed.blocks.begin(), changed.blocks.end());
    number_blocks(changed);

    const auto is_reached = [](const block& asked) { return asked.index != unreached; };
    for (block* const each : changed.blocks) {
        const list<block*>& sources = each->predecessors;
        if (std::all_of(sources.begin(), sources.end(), [&](block* source) { return is_reached(*source); })) continue;
        select_predecessors(*each, places_of_predecessors(*each, is_reached));
    }
}

/// Leads the edges at `entries` through a new block, which takes the place of the first.
inline void merge_entries(graph& changed, block& header, const std::vector<std::size_t>& entries) {
    block& entering = changed.add_block(0);
    entering.append(changed.make_node({.what = op::jump}));
    for (const std::size_t place : entries) {
        block& source = *header.predecessors[place];
        *std::find(source.successors.begin(), source.successors.end(), &header) = &entering;
        entering.predecessors.push_back(&source);
        entering.frequency += source.frequency;
    }
    entering.frequency = std::min(entering.frequency, header.frequency);
    entering.successors.push_back(&header);
    header.predecessors[entries.front()] = &entering;
    if (entries.size() == 1) return;

    header.entry_state = nullptr;
    for (node* const phi : header.phis) {
        std::vector<node*> inputs;
        inputs.reserve(entries.size());
        for (const std::size_t place : entries) inputs.push_back(phi->inputs[place]);
        node& merged = changed.make_node(*phi, inputs);
        merged.owner = &entering;
        entering.phis.push_back(&merged);
        phi->inputs[entries.front()] = &merged;
    }
}

/// Returns whether it added a block.
inline bool give_loops_one_entry(graph& changed) {
    const std::size_t count = changed.blocks.size();
    for (std::size_t index = 0; index < count; ++index) {
        block& header = *changed.blocks[index];
        const auto is_latch = [&](const block& source) { return source.index >= index; };
        std::vector<std::size_t> kept = places_of_predecessors(header, is_latch);
        if (kept.empty()) {
            header.entry_state = nullptr;
            continue;
        }
        const auto entries = places_of_predecessors(header, [&](const block& source) { return !is_latch(source); });
        if (entries.empty()) throw abandoned{"the entry block has a predecessor"};
        if (entries.size() > 1 || header.predecessors[entries.front()]->successors.size() > 1) {
            merge_entries(changed, header, entries);
        }
        if (entries.size() == 1 && entries.front() == 0) continue;
        kept.insert(kept.begin(), entries.front());
        select_predecessors(header, kept);
    }
    return changed.blocks.size() != count;
}

/// Inner loops first, each by a walk back from its latches.
inline void find_loops(graph& changed) {
    changed.loops.clear();
    for (block* const each : changed.blocks) each->enclosing = nullptr;
    std::vector<block*> pending;
    for (std::size_t index = changed.blocks.size(); index-- > 0;) {
        block& header = *changed.blocks[index];
        if (header.predecessors.size() < 2 || header.predecessors[1]->index < index) {
            header.entry_removed = {};
            continue;
        }
        loop& found = changed.make<loop>(&header);
        changed.loops.push_back(&found);
        header.enclosing = &found;
        pending.assign(header.predecessors.begin() + 1, header.predecessors.end());
        while (!pending.empty()) {
            block& member = *pending.back();
            pending.pop_back();
            if (member.index < index) throw abandoned{"a loop has two entries"};
            if (member.enclosing == nullptr) {
                member.enclosing = &found;
                pending.insert(pending.end(), member.predecessors.begin(), member.predecessors.end());
                continue;
            }
            loop* inner = member.enclosing;
            while (inner->parent != nullptr) inner = inner->parent;
            if (inner == &found) continue;
            inner->parent = &found;
            pending.push_back(inner->header->predecessors.front());
        }
    }
    std::reverse(changed.loops.begin(), changed.loops.end());
    for (loop* const each : changed.loops) each->depth = each->parent != nullptr ? each->parent->depth + 1 : 1;
}

/// Each loop gets a stretch of its size where its header stands, and hands that out to its members in their order.
inline void gather_loops(graph& changed) {
    if (changed.loops.empty()) return;
    const std::vector<block*> before(changed.blocks.begin(), changed.blocks.end());
    std::vector<std::uint32_t> size_by_header(before.size());
    for (std::size_t index = before.size(); index-- > 0;) {
        const loop* const around = before[index]->enclosing;
        if (around == nullptr) continue;
        ++size_by_header[around->header->index];
        if (around->header->index == index && around->parent != nullptr) {
            size_by_header[around->parent->header->index] += size_by_header[index];
        }
    }
    std::uint32_t end_of_all = 0;
    const auto end_of = [&](loop* around) -> std::uint32_t& { return around != nullptr ? around->end : end_of_all; };
    for (block* const each : before) {
        if (each->is_loop_header()) {
            std::uint32_t& outer_end = end_of(each->enclosing->parent);
            each->enclosing->end = outer_end;
            outer_end += size_by_header[each->index];
        }
        changed.blocks[end_of(each->enclosing)++] = each;
    }
    number_blocks(changed);
}

/// One sweep is enough, since the graph is reducible.
inline void find_dominators(graph& changed) {
    for (block* const each : changed.blocks) {
        block* common = nullptr;
        for (block* source : each->predecessors) {
            if (source->index >= each->index) continue;
            if (common == nullptr) common = source;
            while (common != source) {
                block*& later = common->index > source->index ? common : source;
                later = later->dominator;
            }
        }
        each->dominator = common;
    }

    std::vector<std::uint32_t> sizes(changed.blocks.size(), 1);
    for (std::size_t index = sizes.size(); index-- > 1;) sizes[changed.blocks[index]->dominator->index] += sizes[index];
    for (block* const each : changed.blocks) {
        each->tree_begin = 0;
        if (each->dominator != nullptr) {
            each->tree_begin = each->dominator->tree_end;
            each->dominator->tree_end += sizes[each->index];
        }
        each->tree_end = each->tree_begin + 1;
    }
}

}  // namespace control_flow

VMKIT_DECL void analyze_control_flow(graph& changed) {
    control_flow::keep_reachable_in_reverse_postorder(changed);
    if (control_flow::give_loops_one_entry(changed)) control_flow::keep_reachable_in_reverse_postorder(changed);
    control_flow::find_loops(changed);
    control_flow::gather_loops(changed);
    control_flow::find_dominators(changed);
}

}  // namespace vmkit::compiler::ir
