#pragma once

#include <algorithm>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/passes/flatten_diamonds.hpp>
#include <vmkit/compiler/passes/simplify.hpp>
#include <vmkit/compiler/passes/thread_jumps.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace simplification {

using namespace ir;

constexpr unsigned most_rounds = 6;

/// One walk over the blocks, in their order.
class sweep {
public:
    explicit sweep(graph& changed) : graph_{changed} {}

    bool changed_values = false;
    bool changed_edges = false;

    void run() {
        // The back edges of a phi's loop come after it, so a phi may turn out to be trivial only on a second look.
        for (unsigned round = 0; round < most_rounds && !graph_.loops.empty() && simplify_all_phis(); ++round) {
        }
        for (block* const each : graph_.blocks) is_reachable(*each) ? visit(*each) : remove_edges_from(*each);
        if (changed_values) graph_.commit();
        if (changed_edges) analyze_control_flow(graph_);
    }

private:
    static bool is_reachable(const block& asked) {
        const auto is_earlier = [&](const block* source) { return source->index < asked.index; };
        return asked.index == 0 || std::any_of(asked.predecessors.begin(), asked.predecessors.end(), is_earlier);
    }

    void replace(node& old, node& by) {
        graph::replace(old, by);
        changed_values = true;
    }

    bool simplify_all_phis() {
        bool found = false;
        for (auto each = graph_.blocks.rbegin(); each != graph_.blocks.rend(); ++each) {
            for (node* const phi : (*each)->phis) found |= phi->replacement == nullptr && simplify_phi(*phi);
        }
        return found;
    }

    static void update_facts(node& phi) {
        std::optional<reference_facts> common;
        bool has_null = false;
        for (node* const input : phi.inputs) {
            if (input->is_null()) {
                has_null = true;
            } else if (&input->origin() != &phi) {
                common = common ? common_facts(*common, input->facts) : input->facts;
            }
        }
        if (!common) return;
        common->is_non_null = common->is_non_null && !has_null;
        phi.facts = joint_facts(phi.facts, *common);
    }

    bool simplify_phi(node& phi) {
        for (node*& input : phi.inputs) input = &graph::current(*input);
        if (phi.result == type::reference) update_facts(phi);
        node* only = nullptr;
        for (node* const input : phi.inputs) {
            if (&input->origin() == &phi) continue;
            if (only != nullptr && &input->origin() != &only->origin()) return false;
            if (only == nullptr) only = input;
        }
        if (only == nullptr) return false;

        // The inputs are one value under different checks. What they all showed of it holds only from here on.
        block& merge = *phi.owner;
        while ((only->is(op::guard) || only->is(op::refine)) && !dominates(*only->owner, merge)) {
            only = &graph::current(only->input(0));
        }
        if (!implies(only->facts, phi.facts) && !only->is_null()) {
            only = &graph_.make_node({.what = op::refine, .result = phi.result, .facts = phi.facts}, {only});
            only->owner = &merge;
            merge.nodes.insert(merge.nodes.begin(), only);
        }
        replace(phi, *only);
        return true;
    }

    void visit(block& visited) {
        for (node* const phi : visited.phis) {
            if (phi->replacement == nullptr) simplify_phi(*phi);
        }
        for (node* const each : visited.nodes) {
            for (node*& input : each->inputs) input = &graph::current(*input);
            if (node* const simpler = fold(graph_, *each)) {
                replace(*each, *simpler);
            } else if (each->is(op::guard) && decide(*each) == false) {
                return end_with_exit(visited, *each);
            }
        }
        node& last = visited.terminator();
        if (last.is(op::branch)) simplify_branch(visited, last);
        if (last.is(op::switch_on) && last.input(0).origin().is(op::constant)) {
            const auto key = std::find(visited.keys.begin(), visited.keys.end(), last.input(0).origin().signed_value());
            take_only(visited, static_cast<std::size_t>(key - visited.keys.begin()));
        }
    }

    void simplify_branch(block& from, node& branch) {
        if (const std::optional<bool> outcome = decide(branch)) return take_only(from, *outcome ? 0 : 1);
        for (const std::size_t way : {0U, 1U}) {
            const block& target = *from.successors[way];
            const node& exit = *target.nodes.front();
            if (!exit.is(op::exit) || !target.phis.empty() || target.predecessors.size() != 1) continue;
            node& guard = graph_.make_node(exit);
            guard.what = op::guard;
            guard.state_is_off_path = true;
            copy_condition(graph_, branch, way == 0, guard);
            guard.result = guard.input(0).result;
            guard.facts = facts_after(guard, true);
            from.insert_before_terminator(guard);
            return take_only(from, 1 - way);
        }
    }

    void remove_edges_from(block& from) {
        while (!from.successors.empty()) graph::remove_edge(from, from.successors.size() - 1);
        changed_edges = true;
    }

    void take_only(block& from, std::size_t taken) {
        for (std::size_t way = from.successors.size(); way-- > 0;) {
            if (way != taken) graph::remove_edge(from, way);
        }
        from.nodes.pop_back();
        from.append(graph_.make_node({.what = op::jump}));
        from.keys = {};
        changed_edges = true;
    }

    void end_with_exit(block& ended, node& guard) {
        ended.nodes.erase(std::find(ended.nodes.begin(), ended.nodes.end(), &guard), ended.nodes.end());
        ended.append(graph_.make_node(
            {.what = op::exit, .reason = guard.reason, .state = guard.state, .removed = guard.removed}));
        ended.keys = {};
        remove_edges_from(ended);
    }

    graph& graph_;
};

inline void absorb_successor(block& first) {
    block& second = *first.successors.front();
    first.nodes.pop_back();
    for (node* const each : second.nodes) first.append(*each);
    first.keys = second.keys;
    first.successors.swap(second.successors);
    for (block* const target : first.successors) {
        *std::find(target->predecessors.begin(), target->predecessors.end(), &second) = &first;
    }
    second.nodes.clear();
    second.successors.clear();
}

inline bool join_blocks(graph& changed) {
    bool joined = false;
    for (block* const each : changed.blocks) {
        while (each->successors.size() == 1 && each->terminator().is(op::jump)) {
            const block& next = *each->successors.front();
            if (next.predecessors.size() != 1 || !next.phis.empty()) break;
            absorb_successor(*each);
            joined = true;
        }
    }
    if (joined) analyze_control_flow(changed);
    return joined;
}

}  // namespace simplification

VMKIT_DECL bool simplify(ir::graph& graph) {
    bool changed = false;
    for (unsigned round = 1;; ++round) {
        simplification::sweep folding{graph};
        folding.run();
        changed |= simplification::join_blocks(graph) || folding.changed_values || folding.changed_edges;
        if (round == simplification::most_rounds) return changed;

        bool reshaped = flatten_diamonds(graph);
        reshaped |= thread_jumps(graph);
        changed |= reshaped;
        // A loop that lost a back edge has phis that this sweep had passed by then.
        if (!reshaped && !folding.changed_edges) return changed;
    }
}

}  // namespace vmkit::compiler::passes
