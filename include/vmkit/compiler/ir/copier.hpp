#pragma once

#include <unordered_map>

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::ir {

/// Makes one copy of a part of a graph. What it copies uses the copies of its inputs, and the originals of the rest.
class copier {
public:
    explicit copier(graph& within) : graph_{within} {}

    /// Comes before the copy of anything that uses `original`.
    void substitute(const node& original, node& by) { nodes_[&original] = &by; }

    /// The node's copy or substitute, or else the node itself.
    node& image_of(node& original) const;

    /// With its state and removed objects, in no block yet.
    node& copy(node& original);

    /// Shares whatever names nothing that has been copied.
    frame_state* copy(frame_state* original);
    std::span<object_state> copy(std::span<object_state> original);

    /// Copies blocks with no cycle among them, in their order, leaving out nodes and phis that have substitutes.
    /// The first's copy has no predecessor, and it is the only one that any other block may lead to. Edges that lead
    /// out of the blocks or back to the first are null in `successors`, for the caller to fill.
    void copy(std::span<block* const> originals, double frequency_factor);

    block& image_of(const block& original) const { return *blocks_.at(&original); }

private:
    graph& graph_;
    std::unordered_map<const node*, node*> nodes_;
    std::unordered_map<const frame_state*, frame_state*> states_;
    std::unordered_map<const block*, block*> blocks_;
};

}  // namespace vmkit::compiler::ir
