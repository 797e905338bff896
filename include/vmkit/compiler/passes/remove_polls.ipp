#pragma once

#include <algorithm>

#include <vmkit/compiler/ir/induction.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/compiler/passes/remove_polls.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace polls {

using namespace ir;

inline bool is_brief(const graph& within, const loop& asked) {
    constexpr std::int64_t longest_distance = 256;
    for (std::uint32_t index = asked.header->index; index < asked.end; ++index) {
        if (within.blocks[index]->enclosing != &asked) return false;
    }
    const std::optional<counted_loop> counted = as_counted(within, asked);
    if (!counted) return false;
    const range start = range_of(*counted->start).shifted(counted->tested_offset);
    const range limit = range_of(*counted->limit);
    if (!start.fits_int32() || !limit.shifted(counted->step).fits_int32()) return false;
    return (counted->step > 0 ? limit.high - start.low : start.high - limit.low) <= longest_distance;
}

}  // namespace polls

VMKIT_DECL bool remove_polls(ir::graph& graph) {
    bool changed = false;
    for (const ir::loop* const each : graph.loops) {
        if (!polls::is_brief(graph, *each)) continue;
        changed |= std::erase_if(each->header->nodes, [](const ir::node* node) { return node->is(ir::op::poll); }) != 0;
    }
    return changed;
}

}  // namespace vmkit::compiler::passes
