#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/ir/induction.hpp>
#include <vmkit/compiler/passes/number_values.hpp>
#include <vmkit/compiler/passes/numbering/knowledge.hpp>
#include <vmkit/compiler/passes/numbering/value_table.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace numbering {

class walker {
public:
    explicit walker(graph& changed) : graph_{changed}, values_{count_members(changed)}, known_{changed} {}

    bool run() {
        std::vector<block*> preorder(graph_.blocks.size());
        for (block* const each : graph_.blocks) preorder[each->tree_begin] = each;
        for (block* const each : preorder) visit(*each);
        if (changed_) graph_.commit();
        return changed_;
    }

private:
    static std::size_t count_members(const graph& counted) {
        std::size_t count = 0;
        for (const block* const each : counted.blocks) count += each->phis.size() + each->nodes.size();
        return count;
    }

    void replace(node& old, node& by) {
        if (&old == &by) return;
        graph::replace(old, by);
        changed_ = true;
    }

    void visit(block& visited) {
        known_.enter(visited);
        if (visited.is_loop_header()) learn_about_counter(*visited.enclosing);
        if (visited.predecessors.size() == 1) {
            const block& source = *visited.predecessors.front();
            if (source.terminator().is(op::branch)) known_.learn(source.terminator(), source.successors[0] == &visited);
        }
        for (node* const phi : visited.phis) {
            for (node*& input : phi->inputs) input = &graph::current(*input);
            replace(*phi, values_.find_or_add(*phi));
        }
        for (node* const each : visited.nodes) visit(*each);
    }

    /// A counter that cannot wrap never passes its start.
    void learn_about_counter(const loop& entered) {
        const std::optional<counted_loop> counted = as_counted(graph_, entered);
        if (!counted || counted->tested_offset != 0) return;
        const std::int64_t overshoot = std::int64_t{counted->step} - (counted->is_inclusive ? 0
                                                                      : counted->step > 0   ? 1
                                                                                            : -1);
        if (!known_.range_here(*counted->limit).shifted(overshoot).fits_int32()) return;

        const auto learn_order = [&](node& bound) {
            const node pattern{.what = op::test, .question = condition::less_or_equal};
            known_.learn(counted->step > 0 ? graph_.make_node(pattern, {&bound, counted->counter})
                                           : graph_.make_node(pattern, {counted->counter, &bound}),
                         true);
        };
        const range start = known_.range_here(*counted->start);
        learn_order(
            graph_.constant(type::int32, static_cast<std::uint64_t>(counted->step > 0 ? start.low : start.high)));
        if (counted->step < 0 && start.low != start.high) learn_order(*counted->start);
    }

    void visit(node& visited) {
        for (node*& input : visited.inputs) input = &graph::current(*input);
        if (visited.is(op::divide) || visited.is(op::remainder)) reduce_division(visited);
        if (node* const simpler = fold(graph_, visited)) return replace(visited, *simpler);
        switch (visited.what) {
        case op::guard: return visit_guard(visited);
        case op::refine: return visit_refine(visited);
        case op::branch: return visit_branch(visited);
        case op::select_method: return replace(visited, values_.find_or_add(visited));
        case op::test:
            if (const std::optional<bool> outcome = known_.decide(visited)) {
                return replace(visited, graph_.constant(type::int32, *outcome ? 1 : 0));
            }
            break;
        default: break;
        }
        if (effects_of(visited).is_pure()) replace(visited, values_.find_or_add(visited));
    }

    void reduce_division(node& division) {
        const node& divisor = division.input(1);
        if (!is_integer(division.result) || !divisor.is(op::constant) || divisor.signed_value() <= 0) return;
        const auto bits = static_cast<std::uint64_t>(divisor.number);
        if (!std::has_single_bit(bits) || known_.range_here(division.input(0)).low < 0) return;
        const bool divides = division.is(op::divide);
        division.what = divides ? op::shift_right : op::bit_and;
        division.inputs[1] = divides ? &graph_.constant(type::int32, static_cast<std::uint64_t>(std::countr_zero(bits)))
                                     : &graph_.constant(division.result, bits - 1);
        changed_ = true;
    }

    void visit_refine(node& refinement) {
        if (refinement.result != type::reference) return;
        if (node* const earlier = known_.stand_in_for(refinement)) return replace(refinement, *earlier);
        known_.learn(refinement, true);
    }

    /// A refinement at `place` would tie the users of an invariant to the loop, which the guard itself can leave.
    static bool is_better_hoisted(const node& guard, const block& place) {
        const loop* const around = guard.owner->enclosing;
        return around != nullptr && around->header->entry_state != nullptr && contains(*around, place) &&
               is_outside(*around, guard.input(0).origin());
    }

    void visit_guard(node& guard) {
        if (known_.decide(guard) != true) return known_.learn(guard, true);
        if (node* const earlier = known_.stand_in_for(guard)) return replace(guard, *earlier);

        // Its users may move up as far as the conditions that imply it, and the value itself, allow.
        block* place = known_.grounds() != nullptr ? known_.grounds() : graph_.blocks.front();
        block* const definition = guard.input(0).owner;
        if (definition != nullptr && definition->tree_begin > place->tree_begin) place = definition;
        if (is_better_hoisted(guard, *place)) return known_.learn(guard, true);
        changed_ = true;
        if (place == guard.owner) {
            guard.what = op::refine;
            guard.inputs = guard.inputs.first(1);
            guard.state = nullptr;
            guard.removed = {};
            return visit_refine(guard);
        }
        const node pattern{.what = op::refine, .result = guard.result, .facts = guard.facts};
        replace(guard, place->insert_before_terminator(graph_.make_node(pattern, {guard.inputs[0]})));
    }

    void visit_branch(node& branch) {
        const std::optional<bool> outcome = known_.decide(branch);
        if (!outcome) return;
        node* zeros[] = {&graph_.constant(type::int32, 0), &graph_.constant(type::int32, 0)};
        copy_condition(graph_, {.question = condition::equal, .inputs = zeros}, !*outcome, branch);
        changed_ = true;
    }

    graph& graph_;
    value_table values_;
    knowledge known_;
    bool changed_ = false;
};

}  // namespace numbering

VMKIT_DECL bool number_values(ir::graph& graph) { return numbering::walker{graph}.run(); }

}  // namespace vmkit::compiler::passes
