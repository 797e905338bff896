#pragma once

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// A guard that stands for a branch on a `test` resumes at that branch, so its state names the test. This puts there
/// the value that the test has when the guard fails. Runs late: afterwards no other node may borrow a guard's state.
bool settle_failed_tests(ir::graph& graph);

}  // namespace vmkit::compiler::passes
