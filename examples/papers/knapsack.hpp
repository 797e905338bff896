#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <vmkit/inlining/concept.hpp>

namespace papers {

/// Inlines the set of calls that saves the most calls within a budget of code. After Scheifler, "An analysis of inline
/// substitution for a structured programming language", CACM 1977, and Arnold, Fink, Sarkar and Sweeney, "A comparative
/// study of static and profile-based heuristics for inlining", Dynamo 2000.
struct knapsack {
    using axis = vmkit::inlining::axis;
    static std::string name() { return "papers::knapsack"; }

    using calls = std::span<const vmkit::inlining::trial_call>;

    /// By how many nodes the callees may outweigh the calls that they replace.
    static constexpr std::size_t capacity = 600;

    /// The items to choose from: every call that might be worth its size.
    static vmkit::inlining::verdict decide(const vmkit::inlining::call& site) {
        using vmkit::inlining::verdict;
        if (site.recursion > 0) return verdict::refuse("it is recursive");
        if (weight_of(site) > capacity / 3) return verdict::refuse("it is too large");
        if (weight_of(site) > 0 && site.frequency < 0.01) return verdict::refuse("the call is rare");
        return verdict::accept();
    }

    /// Solves the knapsack exactly. It is a tree knapsack: a call can be inlined only if its parent is.
    static std::vector<bool> choose(calls trial) {
        const std::vector<item> items = in_preorder(trial);

        // best[i][room] is the most that the items from i on are worth within that room.
        std::vector<std::vector<double>> best(items.size() + 1, std::vector<double>(capacity + 1));
        const auto worth_if_taken = [&](std::size_t i, std::size_t room) {
            return items[i].weight <= room ? items[i].worth + best[i + 1][room - items[i].weight] : -1;
        };
        for (std::size_t i = items.size(); i-- > 0;) {
            for (std::size_t room = 0; room <= capacity; ++room)
                best[i][room] = std::max(worth_if_taken(i, room), best[items[i].past_descendants][room]);
        }

        std::vector<bool> is_chosen(trial.size());
        for (std::size_t i = 0, room = capacity; i < items.size();) {
            if (worth_if_taken(i, room) < best[items[i].past_descendants][room]) {
                i = items[i].past_descendants;
            } else {
                is_chosen[items[i].call] = true;
                room -= items[i++].weight;
            }
        }
        return is_chosen;
    }

    /// A callee that is no larger than a call costs nothing.
    static std::size_t weight_of(const vmkit::inlining::call& site) {
        constexpr unsigned nodes_of_a_call = 10;
        return site.callee_nodes - std::min(site.callee_nodes, nodes_of_a_call);
    }

private:
    struct item {
        std::size_t call;
        std::size_t weight;
        double worth;
        /// Where to go on if this item is left out.
        std::size_t past_descendants = 0;
    };

    /// Each call, and right after it the calls within it.
    static std::vector<item> in_preorder(calls trial) {
        const std::size_t root = trial.size();
        std::vector<std::vector<std::size_t>> children(root + 1);
        for (std::size_t call = 0; call < trial.size(); ++call)
            children[trial[call].parent.value_or(root)].push_back(call);

        std::vector<item> items;
        const auto add_children = [&](const auto& self, std::size_t parent) -> void {
            for (const std::size_t call : children[parent]) {
                const std::size_t position = items.size();
                items.push_back({call, weight_of(trial[call].call), trial[call].call.frequency});
                self(self, call);
                items[position].past_descendants = items.size();
            }
        };
        add_children(add_children, root);
        return items;
    }
};

}  // namespace papers
