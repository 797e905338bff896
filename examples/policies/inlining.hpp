#pragma once

#include <cmath>
#include <string>

#include <vmkit/inlining/concept.hpp>

namespace example {

/// Inlining as a knapsack that is filled as the calls come: the graph is the sack, and a call is worth its frequency.
/// The worth that each node must bring rises exponentially as the sack fills, which is the rule of Zhou, Chakrabarty
/// and Lukose for the online knapsack problem.
struct online_knapsack {
    using axis = vmkit::inlining::axis;
    static std::string name() { return "example::online_knapsack"; }

    static constexpr double capacity = 3000;
    /// In calls saved for each node: what an empty sack asks for, and a full one.
    static constexpr double lowest_price = 0.001;
    static constexpr double highest_price = 1;

    static vmkit::inlining::verdict decide(const vmkit::inlining::call& site) {
        using vmkit::inlining::verdict;
        if (site.recursion > 0) return verdict::refuse("it is recursive");
        if (site.graph_nodes + site.callee_nodes > capacity) return verdict::refuse("the sack is full");
        const double price = lowest_price * std::pow(highest_price / lowest_price, site.graph_nodes / capacity);
        if (site.frequency < price * site.callee_nodes) return verdict::refuse("it is not worth its size");
        return verdict::accept();
    }
};

}  // namespace example
