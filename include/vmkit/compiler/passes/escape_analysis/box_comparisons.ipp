#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/compiler/passes/escape_analysis/box_comparisons.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace box_comparisons {

using ir::op;
using ir::type;

inline bool is_conditional(const ir::node& asked) {
    return asked.is(op::guard) || asked.is(op::branch) || asked.is(op::test);
}

inline bool compares_objects(const ir::node& asked) {
    return is_conditional(asked) && asked.question == ir::condition::equal &&
           asked.input(0).result == type::reference && !asked.input(0).is_null() && !asked.input(1).is_null() &&
           &asked.input(0).origin() != &asked.input(1).origin();
}

/// By node id: whether anything could pass the value on.
inline std::vector<bool> find_passed_on(const ir::graph& graph) {
    std::vector<bool> is_passed_on(graph.node_count());
    for (const ir::block* block : graph.blocks) {
        for (const ir::list<ir::node*>* users : {&block->phis, &block->nodes}) {
            for (const ir::node* user : *users) {
                if (is_conditional(*user) || user->is(op::refine) || user->is(op::class_of)) continue;
                for (ir::node* input : user->inputs) is_passed_on[input->origin().id] = true;
            }
        }
    }
    return is_passed_on;
}

/// Appends to `nodes` what takes the place of the comparison.
inline void rewrite(ir::graph& graph, ir::node& comparison, std::size_t side, std::vector<ir::node*>& nodes) {
    const auto add = [&](const ir::node& pattern, std::initializer_list<ir::node*> inputs) {
        nodes.push_back(&graph.make_node(pattern, inputs));
        nodes.back()->owner = comparison.owner;
        return nodes.back();
    };
    const auto test = [&](ir::condition question, ir::node* left, ir::node* right) {
        return add({.what = op::test, .result = type::int32, .question = question}, {left, right});
    };
    const ir::node& box = comparison.input(side).origin();
    const type width = box.input(0).result;
    ir::node* slot = add({.what = op::add, .result = width}, {box.inputs[0], &graph.constant(width, 128)});
    ir::node* const is_cached =
        test(ir::condition::below, slot, &graph.constant(width, static_cast<std::uint64_t>(box.input(2).number)));
    if (width != type::int32) slot = add({.what = op::convert, .result = type::int32}, {slot});
    ir::node* const slot_or_zero = add({.what = op::multiply, .result = type::int32}, {slot, is_cached});
    ir::node* const cached =
        add({.what = op::load_element, .result = type::reference, .stored = ir::storage::reference},
            {box.inputs[1], slot_or_zero});
    ir::node* const is_same = add({.what = op::bit_and, .result = type::int32},
                                  {is_cached, test(ir::condition::equal, cached, comparison.inputs[1 - side])});

    ir::node pattern = comparison;
    pattern.is_negated = !comparison.is_negated;
    pattern.facts = {};
    if (comparison.is(op::guard)) pattern.result = type::int32;
    ir::node* const instead = add(pattern, {is_same, &graph.constant(type::int32, 0)});
    const ir::node checked{.what = op::refine, .result = type::reference, .facts = comparison.facts};
    ir::graph::replace(comparison, comparison.is(op::guard) ? *add(checked, {comparison.inputs[0]}) : *instead);
}

}  // namespace box_comparisons

VMKIT_DECL bool compare_boxes_by_cache(ir::graph& graph) {
    using namespace box_comparisons;
    const std::vector<bool> is_passed_on = find_passed_on(graph);
    const auto goes_nowhere = [&](ir::node& value) {
        const ir::node& box = value.origin();
        return box.is(op::box) && box.inputs.size() == 3 && box.input(2).is(op::constant) && !is_passed_on[box.id];
    };

    bool changed = false;
    std::vector<ir::node*> nodes;
    for (ir::block* block : graph.blocks) {
        nodes.clear();
        for (ir::node* each : block->nodes) {
            if (compares_objects(*each) && (goes_nowhere(each->input(0)) || goes_nowhere(each->input(1)))) {
                rewrite(graph, *each, goes_nowhere(each->input(0)) ? 0 : 1, nodes);
                changed = true;
            } else {
                nodes.push_back(each);
            }
        }
        block->nodes.assign(nodes.begin(), nodes.end());
    }
    if (changed) graph.commit();
    return changed;
}

}  // namespace vmkit::compiler::passes
