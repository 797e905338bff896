#pragma once

#include <algorithm>
#include <map>
#include <span>

#include <vmkit/compiler/frontend/guards.hpp>
#include <vmkit/compiler/frontend/jumps.hpp>

/// Conditional branches and switches. A way that the profile has never seen taken becomes a guard.
namespace vmkit::compiler::frontend {

/// Counts below this say too little to rule a way out.
constexpr double enough_counts = 30;

inline node& make_branch(ir::graph& graph, code::condition test, node& left, node& right) {
    using enum code::condition;
    const bool is_negated = test == not_equal || test == greater_or_equal || test == greater;
    const condition question = test == equal || test == not_equal         ? condition::equal
                               : test == less || test == greater_or_equal ? condition::less
                                                                          : condition::less_or_equal;
    return graph.make_node({.what = op::branch, .question = question, .is_negated = is_negated}, {&left, &right});
}

inline flow speculate_on_outcome(graph_cursor& at, node& conditional, bool outcome, std::uint32_t then) {
    conditional.what = op::guard;
    conditional.reason = deopt_reason::untaken_path;
    conditional.is_negated = conditional.is_negated == outcome;
    return append_guard(at, conditional) != nullptr ? go_to(at, then) : flow::moved;
}

[[gnu::noinline]] inline flow build_branch(graph_cursor& at, node& conditional, std::uint32_t target) {
    const scope& current = at.current();
    const std::uint32_t next = current.index + 1;
    ir::fold(at.graph, conditional);
    conditional.inputs[0] = &at.best_known(conditional.input(0));
    if (const std::optional<bool> known = ir::decide(conditional)) return go_to(at, *known ? target : next);

    const branch_counts counts = current.shape.profile.branch_at(current.pc());
    const double total = double{0} + counts.taken + counts.not_taken;
    const bool taken_leaves = current.shape.leaves_loop(*current.within, target);
    const bool next_leaves = current.shape.leaves_loop(*current.within, next);
    const bool is_one_sided = total >= enough_counts && (counts.taken == 0 || counts.not_taken == 0);
    if (is_one_sided && may_speculate(at, deopt_reason::untaken_path)) {
        const bool is_taken = counts.taken != 0;
        // A loop that has hardly ever ended, here or elsewhere, is still in its first run, and will end all the same.
        const bool ends_loop = (is_taken ? next_leaves : taken_leaves) &&
                               2 * current.shape.blocks[current.within->loop].iterations >= total;
        if (!ends_loop) return speculate_on_outcome(at, conditional, is_taken, is_taken ? target : next);
    }
    const double prior = taken_leaves == next_leaves ? 0.5 : taken_leaves ? 0.125 : 0.875;
    arrive(at, at.fork(conditional, (counts.taken + prior) / (total + 1)), target);
    return go_to(at, next);
}

/// Starts a block for each instruction that a switch leads to. Those that it has never reached share one.
inline void follow_cases(graph_cursor& at, std::map<std::uint32_t, ir::block*>& ways) {
    const outline& shape = at.current().shape;
    const auto arrivals = [&shape](std::uint32_t target) { return shape.profile.arrivals_at(shape.graph[target].pc); };
    double total = 0;
    for (const auto& way : ways) total += arrivals(way.first);
    const bool may_rule_out = total >= enough_counts && may_speculate(at, deopt_reason::untaken_path);
    const path before = at.take_path();
    ir::block* unseen = nullptr;
    for (auto& [target, start] : ways) {
        const bool is_unseen = may_rule_out && arrivals(target) == 0;
        if (is_unseen && unseen != nullptr) {
            start = unseen;
            continue;
        }
        const double share = is_unseen ? 0 : (arrivals(target) + 1.0 / static_cast<double>(ways.size())) / (total + 1);
        at.follow(before);
        at.way().end = start = &at.graph.add_block(before.end->frequency * share);
        if (is_unseen) unseen = start;
        is_unseen ? deoptimize(at, deopt_reason::untaken_path) : go_to(at, target);
    }
}

[[gnu::noinline]] inline flow build_switch(graph_cursor& at, node& key, std::span<const code::op::switch_case> cases,
                                           code::destination otherwise) {
    const scope& current = at.current();
    if (key.is(op::constant) || cases.empty()) {
        const auto found = std::ranges::find(cases, key.signed_value(), &code::op::switch_case::key);
        return go_to(at, current.index_of(found != cases.end() ? found->to : otherwise));
    }
    std::map<std::uint32_t, ir::block*> ways{{current.index_of(otherwise), nullptr}};
    for (const code::op::switch_case& each : cases) ways.try_emplace(current.index_of(each.to));

    ir::block& from = *at.way().end;
    at.append(at.graph.make_node({.what = op::switch_on}, {&key}));
    follow_cases(at, ways);
    from.keys = at.graph.make_array<std::int32_t>(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) {
        from.keys[i] = cases[i].key;
        ir::graph::add_edge(from, *ways[current.index_of(cases[i].to)]);
    }
    ir::graph::add_edge(from, *ways[current.index_of(otherwise)]);
    return at.end_path();
}

}  // namespace vmkit::compiler::frontend
