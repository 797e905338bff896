#pragma once

#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/runtime/objects/object_layout.hpp>

namespace vmkit::compiler::passes {

/// Puts a `vector_loop` before each innermost counted loop of stride 1 that works on arrays element by element. The
/// original does the iterations that are left. Needs AVX2, and runs after range checks are removed and invariants
/// hoisted.
///
/// The node's inputs are (number of iterations, invariants...), and its `number` is the address of a
/// `vector_program`. It reads and writes any element and keeps its place, but has no state and cannot collect. Its
/// value, if it has a type, is that of the loop's reduction.
bool vectorize_loops(ir::graph& graph);

/// The same, for a graph with or without a job, and whatever the processor.
bool vectorize_loops_for(ir::graph& graph, const object_layout& layout);

}  // namespace vmkit::compiler::passes
