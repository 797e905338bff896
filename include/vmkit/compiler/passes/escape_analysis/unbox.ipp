#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/compiler/passes/escape_analysis/escapes.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace unboxing {

/// By node id: for a box and for a phi that merges only boxes of one class, one of those boxes.
inline std::vector<const ir::node*> find_samples(const ir::graph& graph) {
    std::vector<const ir::node*> samples(graph.node_count());
    std::vector<ir::node*> phis;
    // A phi's first input comes before it. So assume that the others agree with that one.
    for (ir::block* block : graph.blocks) {
        for (ir::node* phi : block->phis) {
            samples[phi->id] = samples[phi->input(0).origin().id];
            if (samples[phi->id] != nullptr) phis.push_back(phi);
        }
        for (ir::node* each : block->nodes) {
            if (each->is(ir::op::box)) samples[each->id] = each;
        }
    }

    constexpr int round_limit = 8;
    const auto refute = [&](ir::node* phi) {
        const bool agrees = std::all_of(phi->inputs.begin(), phi->inputs.end(), [&](ir::node* input) {
            const ir::node* const sample = samples[input->origin().id];
            return sample != nullptr && sample->subject == samples[phi->id]->subject;
        });
        if (!agrees) samples[phi->id] = nullptr;
        return !agrees;
    };
    for (int round = 0; round < round_limit; ++round) {
        if (std::erase_if(phis, refute) == 0) return samples;
    }
    for (ir::node* phi : phis) samples[phi->id] = nullptr;
    return samples;
}

}  // namespace unboxing

VMKIT_DECL std::vector<merged_box> unbox(ir::graph& graph, bool& changed) {
    const std::vector<const ir::node*> samples = unboxing::find_samples(graph);
    std::vector<ir::node*> primitives(samples.size());
    std::vector<merged_box> merged;
    const auto primitive_of = [&](ir::node& box) { return box.is(ir::op::box) ? box.inputs[0] : primitives[box.id]; };

    for (ir::block* block : graph.blocks) {
        for (std::size_t index = 0, count = block->phis.size(); index < count; ++index) {
            ir::node& boxes = *block->phis[index];
            const ir::node* const sample = samples[boxes.id];
            if (sample == nullptr) continue;
            ir::node& phi = graph.make_node({.what = ir::op::phi, .result = sample->input(0).result}, boxes.inputs);
            phi.owner = block;
            block->phis.push_back(&phi);
            primitives[boxes.id] = &phi;
            boxes.facts = {.is_non_null = true, .is_exact = true, .bound = sample->subject};
            merged.push_back({&boxes, &phi, sample});
        }
    }
    for (const merged_box& each : merged) {
        for (ir::node*& input : each.primitives->inputs) input = primitive_of(input->origin());
    }

    for (ir::block* block : graph.blocks) {
        for (ir::node* load : block->nodes) {
            if (!load->is(ir::op::load_field)) continue;
            ir::node& holder = load->input(0).origin();
            const ir::node* const sample = holder.id < samples.size() ? samples[holder.id] : nullptr;
            if (sample == nullptr || load->number != sample->number || load->result != sample->input(0).result)
                continue;
            ir::graph::replace(*load, *primitive_of(holder));
            changed = true;
        }
    }
    return merged;
}

}  // namespace vmkit::compiler::passes
