#pragma once

#include <vmkit/compiler/passes/forget_entry_states.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

VMKIT_DECL bool forget_entry_states(ir::graph& graph) {
    for (const ir::loop* const each : graph.loops) {
        each->header->entry_state = nullptr;
        each->header->entry_removed = {};
    }
    return !graph.loops.empty();
}

}  // namespace vmkit::compiler::passes
