#pragma once

#include <vmkit/compiler/builder.hpp>
#include <vmkit/compiler/builder/machine.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler {

VMKIT_DECL void build_graph(ir::graph& empty) {
    builder::machine{empty}.build();
    analyze_control_flow(empty);
}

}  // namespace vmkit::compiler
