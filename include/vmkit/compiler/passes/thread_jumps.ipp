#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/passes/thread_jumps.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace threading {

using namespace ir;

constexpr std::size_t most_predecessors = 8;

inline bool is_phi_of(const block& merge, const node& value) { return value.is(op::phi) && value.owner == &merge; }

/// Whether `conditional` would be decided, or ask something else, with `value` as its left input.
inline bool is_simpler_for(const node& conditional, node& value, bool looks_into_phis = true) {
    if (value.is(op::test) || value.is(op::compare)) return true;
    if (value.is(op::phi) && looks_into_phis && value.owner->nodes.size() == 1 && !value.owner->is_loop_header()) {
        const auto is_simpler = [&](node* input) { return is_simpler_for(conditional, *input, false); };
        if (std::any_of(value.inputs.begin(), value.inputs.end(), is_simpler)) return true;
    }
    node* inputs[] = {&value, conditional.inputs.back()};
    node trial = conditional;
    trial.inputs = std::span{inputs}.first(conditional.inputs.size());
    return decide(trial).has_value();
}

inline bool is_worth_threading(const block& merge) {
    const node& first = *merge.nodes.front();
    if (!first.is(op::branch) && !first.is(op::guard)) return false;
    if (merge.is_loop_header() || merge.predecessors.size() > most_predecessors) return false;
    const node& phi = first.input(0);
    if (!is_phi_of(merge, phi) || is_phi_of(merge, first.inputs.back()->origin()) != (first.inputs.size() == 1))
        return false;
    const auto simpler =
        std::count_if(phi.inputs.begin(), phi.inputs.end(), [&](node* input) { return is_simpler_for(first, *input); });
    // Each copy of a guard that stays costs a state.
    return simpler > 0 && (first.is(op::branch) || simpler + 1 >= std::ssize(phi.inputs));
}

class threader {
public:
    explicit threader(graph& changed) : graph_{changed} {}

    bool run() {
        const std::size_t count = graph_.blocks.size();
        bool changed = false;
        for (std::size_t index = 0; index < count; ++index) {
            block& merge = *graph_.blocks[index];
            if (!is_worth_threading(merge)) continue;
            if (uses_.empty()) count_uses();
            changed |= merge.nodes.front()->is(op::guard) ? thread_guard(merge) : thread_branch(merge);
        }
        return changed;
    }

private:
    /// Only the counts of phis matter, and threading adds uses only to those of earlier blocks.
    void count_uses() {
        uses_.resize(graph_.node_count());
        const std::uint32_t walk = graph_.begin_state_walk();
        const auto count = [&](const node* used) { ++uses_[used->id]; };
        for (block* const each : graph_.blocks) {
            for (const list<node*>* const members : {&each->phis, &each->nodes}) {
                for (node* const user : *members) {
                    for (const node* const input : user->inputs) count(input);
                    for_each_new_state_value(user->state, user->removed, walk, count);
                }
            }
            for_each_new_state_value(each->entry_state, each->entry_removed, walk, count);
        }
    }

    static node* on_edge(const block& merge, std::size_t place, node* value) {
        return is_phi_of(merge, *value) ? value->inputs[place] : value;
    }

    /// A predecessor that does nothing after its end but go to `merge`.
    block& jumping_predecessor(block& merge, std::size_t place) {
        block& source = *merge.predecessors[place];
        if (source.terminator().is(op::jump)) return source;
        const auto way = std::find(source.successors.begin(), source.successors.end(), &merge);
        return graph_.split_edge(source, static_cast<std::size_t>(way - source.successors.begin()));
    }

    node& copy_for_edge(const node& original, std::size_t place) {
        node& copy = graph_.make_node(original, original.inputs);
        for (node*& input : copy.inputs) input = on_edge(*original.owner, place, input);
        return copy;
    }

    /// The states of callers are shared, so a guard stays if they name a phi of its block.
    bool thread_guard(block& merge) {
        node& guard = *merge.nodes.front();
        const auto is_local = [&](const frame_state::entry& each) { return is_phi_of(merge, *each.held); };
        if (!guard.removed.empty()) return false;
        for (const frame_state* outer = guard.state->caller; outer != nullptr; outer = outer->caller) {
            if (std::any_of(outer->values.begin(), outer->values.end(), is_local)) return false;
        }
        for (std::size_t place = 0; place < merge.predecessors.size(); ++place) {
            node& copy = copy_for_edge(guard, place);
            copy.facts = facts_after(copy, true);
            copy.state = &graph_.make<frame_state>(*guard.state);
            copy.state->values = graph_.make_array<frame_state::entry>(guard.state->values.size());
            for (std::size_t index = 0; const frame_state::entry& each : guard.state->values) {
                copy.state->values[index++] = {each.slot, on_edge(merge, place, each.held)};
            }
            jumping_predecessor(merge, place).insert_before_terminator(copy);
        }
        guard.what = op::refine;
        guard.inputs = guard.inputs.first(1);
        guard.state = nullptr;
        return true;
    }

    /// Visits the uses along one way out of `merge` that can be told apart with no search: the inputs of the nodes
    /// that follow at once, or else those of the phis on that edge.
    static void for_each_near_use(block& merge, std::size_t way, auto visit) {
        block& next = *merge.successors[way];
        const auto visit_edge = [&](block& from, std::size_t edge) {
            const std::size_t place = graph::predecessor_index(from, edge);
            for (node* const phi : from.successors[edge]->phis) visit(phi->inputs[place]);
        };
        visit_edge(merge, way);
        if (next.predecessors.size() != 1) return;
        for (node* const user : next.nodes) {
            for (node*& input : user->inputs) visit(input);
        }
        if (next.terminator().is(op::jump)) visit_edge(next, 0);
    }

    bool has_only_near_uses(block& merge) const {
        std::size_t far_uses = 0;
        for (const node* const phi : merge.phis) {
            if (phi->id >= uses_.size()) return false;
            far_uses += uses_[phi->id];
        }
        const auto discount = [&](const node* used) { far_uses -= is_phi_of(merge, *used) ? 1 : 0; };
        for (const node* const input : merge.terminator().inputs) discount(input);
        for (const std::size_t way : {0U, 1U}) for_each_near_use(merge, way, discount);
        return far_uses == 0;
    }

    /// Gives the block on one way out of `merge` copies of the phis that it uses, and returns it.
    block& take_over_phis(block& merge, std::size_t way) {
        block* next = merge.successors[way];
        if (next->predecessors.size() != 1 || !next->phis.empty()) next = &graph_.split_edge(merge, way);
        std::vector<std::pair<const node*, node*>> copies;
        for_each_near_use(merge, way, [&](node*& used) {
            if (!is_phi_of(merge, *used)) return;
            auto found = std::find_if(copies.begin(), copies.end(), [&](auto& each) { return each.first == used; });
            if (found == copies.end()) found = copies.insert(found, {used, &graph_.make_node(*used, used->inputs)});
            used = found->second;
        });
        for (const auto& [original, copy] : copies) {
            copy->owner = next;
            next->phis.push_back(copy);
        }
        return *next;
    }

    bool thread_branch(block& merge) {
        const auto has_own_phis = [](const block* next) {
            return next->predecessors.size() == 1 && !next->phis.empty();
        };
        if (std::any_of(merge.successors.begin(), merge.successors.end(), has_own_phis)) return false;
        if (!has_only_near_uses(merge)) return false;
        block* const ways[] = {&take_over_phis(merge, 0), &take_over_phis(merge, 1)};
        for (block* const way : ways) way->predecessors.clear();
        for (std::size_t place = 0; place < merge.predecessors.size(); ++place) {
            block& source = jumping_predecessor(merge, place);
            source.nodes.pop_back();
            source.append(copy_for_edge(merge.terminator(), place));
            source.successors.clear();
            for (block* const way : ways) graph::add_edge(source, *way);
        }
        return true;
    }

    graph& graph_;
    std::vector<std::uint32_t> uses_;
};

}  // namespace threading

VMKIT_DECL bool thread_jumps(ir::graph& graph) {
    if (!threading::threader{graph}.run()) return false;
    analyze_control_flow(graph);
    return true;
}

}  // namespace vmkit::compiler::passes
