#pragma once

#include <initializer_list>
#include <utility>

#include <vmkit/code/machine.hpp>
#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/frontend/oracle.hpp>
#include <vmkit/compiler/frontend/scope.hpp>

/// The graph builder. Its state is in three parts: a `graph_cursor`, the `oracle` that it carries, and an `inliner`.
/// The rest is functions over those, which `machine` offers to the instructions' meanings.
namespace vmkit::compiler::frontend {

using code::flow;
using code::memory_order;
using ir::condition;
using ir::op;

/// Where the next node goes: at the end of a path, for the current instruction of a scope.
class graph_cursor {
public:
    graph_cursor(ir::graph& built, scope& root)
        : graph{built}, around{built.job().around}, program{built}, scope_{&root} {
        path_.end = &graph.add_block(1);
    }

    ir::graph& graph;
    const environment& around;
    oracle program;

    scope& current() const { return *scope_; }
    /// Returns the scope that it was in.
    scope& move_to(scope& other) { return *std::exchange(scope_, &other); }

    path& way() { return path_; }
    bool has_ended() const { return path_.end == nullptr; }
    /// Goes on along another path, and returns the one that it was on.
    path follow(path other) { return std::exchange(path_, std::move(other)); }
    path take_path() { return follow({}); }

    flow end_path() {
        path_.end = nullptr;
        return flow::moved;
    }

    node*& register_at(code::reg slot) { return path_.registers[scope_->body().column_of(slot)]; }
    node& read(code::reg slot) { return best_known(*register_at(slot)); }
    node& best_known(node& held) const { return path_.best_known(held); }

    node& zero_like(const node& other) { return graph.constant(other.result, 0); }
    node& int_constant(std::int64_t number) {
        return graph.constant(ir::type::int32, static_cast<std::uint32_t>(number));
    }
    node& address_constant(const void* low) { return int_constant(static_cast<std::int64_t>(address_of(low))); }

    node& append(node& added) {
        if (!path_.final_fields.empty() && effects_of(added).writes_memory) path_.note_write(added);
        return confluence::append(*path_.end, added);
    }

    /// The node, or what it folds to.
    node& fold_or_append(node& made) {
        node* const folded = ir::fold(graph, made);
        return folded != nullptr ? *folded : append(made);
    }

    [[gnu::noinline]] node& add(const node& pattern, std::initializer_list<node*> inputs = {}) {
        return fold_or_append(graph.make_node(pattern, inputs));
    }

    /// Ends the block in a branch. The cursor goes on where the condition does not hold; the other way is returned.
    path fork(node& conditional, double probability) {
        ir::block& from = *path_.end;
        append(conditional);
        path other = path_;
        follow_edge(other, from, true, probability);
        follow_edge(path_, from, false, 1 - probability);
        return other;
    }

    /// Goes on where these paths meet, with the registers for which `is_needed(slot)` holds.
    void merge(std::span<path> arriving, auto is_needed) {
        path_ = confluence{graph, arriving}.join(
            [&](std::size_t column) { return is_needed(scope_->body().register_of(column)); });
    }

private:
    void follow_edge(path& way, ir::block& from, bool outcome, double probability) {
        way.end = &graph.add_block(from.frequency * probability);
        ir::graph::add_edge(from, *way.end);
        node& tested = from.terminator().input(0);
        if (tested.result != ir::type::reference) return;
        const ir::reference_facts facts = ir::facts_after(from.terminator(), outcome);
        const ir::reference_facts& before = tested.facts;
        if (facts.is_non_null == before.is_non_null && facts.bound == before.bound && facts.is_exact == before.is_exact)
            return;
        way.learn(confluence::append(
            *way.end, graph.make_node({.what = op::refine, .result = tested.result, .facts = facts}, {&tested})));
    }

    scope* scope_;
    path path_;
};

}  // namespace vmkit::compiler::frontend
