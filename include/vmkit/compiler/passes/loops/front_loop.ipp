#pragma once

#include <algorithm>
#include <utility>

#include <vmkit/compiler/passes/loops/front_loop.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace front_loops {

inline ir::node* starting_poll(const ir::loop& loop) {
    const ir::list<ir::node*>& nodes = loop.header->nodes;
    ir::node& first =
        **std::find_if(nodes.begin(), nodes.end(), [](ir::node* each) { return !ir::effects_of(*each).is_pure(); });
    bool fits = first.is(ir::op::poll);
    ir::for_each_state_value(first, [&](ir::node* held) { fits &= is_outside(loop, *held) || held->is(ir::op::phi); });
    return fits ? &first : nullptr;
}

}  // namespace front_loops

VMKIT_DECL std::vector<simple_loop> find_simple_loops(const ir::graph& graph) {
    std::vector<simple_loop> found;
    for (const ir::loop* loop : graph.loops) {
        const auto first = graph.blocks.begin() + loop->header->index;
        const auto last = graph.blocks.begin() + loop->end;
        if (std::any_of(first, last, [&](const ir::block* each) { return each->enclosing != loop; })) continue;
        const std::optional<ir::counted_loop> counted = as_counted(graph, *loop);
        ir::node* const poll = front_loops::starting_poll(*loop);
        if (counted && poll != nullptr) found.push_back({*counted, {first, last}, poll});
    }
    return found;
}

VMKIT_DECL ir::block& add_front_header(ir::graph& graph, const simple_loop& rest, double frequency,
                                       double iterations_left) {
    ir::block& header = rest.header();
    ir::block& entering = rest.entering();
    const double share = std::min(1.0, iterations_left / rest.iterations());
    for (ir::block* each : rest.blocks) each->frequency *= share;

    ir::block& front = graph.add_block(frequency);
    front.entry_state = std::exchange(header.entry_state, nullptr);
    front.entry_removed = std::exchange(header.entry_removed, {});
    entering.successors.front() = &front;
    front.predecessors.push_back(&entering);
    header.predecessors.front() = &front;
    for (ir::node* phi : header.phis) {
        phi->inputs[0] = &graph.make_node(*phi, {phi->inputs[0]});
        phi->inputs[0]->owner = &front;
        front.phis.push_back(phi->inputs[0]);
    }
    return front;
}

}  // namespace vmkit::compiler::passes
