#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::passes {

/// A branch whose two ways meet again at once. Each has one block, its arm, or none.
class diamond {
public:
    /// Of a block that ends in a branch. An arm may hold only what emits nothing, and what `is_allowed`.
    static std::optional<diamond> at(ir::block& from, auto is_allowed) {
        const auto fits = [&](const ir::node* each) { return emits_nothing(*each) || is_allowed(*each); };
        diamond found{from};
        std::array<ir::block*, 2> ends{};
        for (std::size_t way = 0; way < 2; ++way) {
            ir::block& next = *from.successors[way];
            const bool is_arm = next.predecessors.size() == 1 && next.phis.empty() &&
                                std::all_of(next.nodes.begin(), next.nodes.end(), fits);
            found.arms_[way] = is_arm ? &next : nullptr;
            ends[way] = is_arm ? next.successors.front() : &next;
            found.places_[way] =
                is_arm ? ir::graph::predecessor_index(next, 0) : ir::graph::predecessor_index(from, way);
        }
        found.merge_ = ends[0];
        return ends[0] == ends[1] ? std::optional{found} : std::nullopt;
    }

    static bool emits_nothing(const ir::node& asked) { return asked.is(ir::op::refine) || asked.is(ir::op::jump); }

    ir::block& start() const { return *from_; }
    ir::node& branch() const { return from_->terminator(); }
    /// Way 0 is where the condition holds. Null if the way has no block.
    ir::block* arm(std::size_t way) const { return arms_[way]; }

    const ir::list<ir::node*>& phis() const { return merge_->phis; }
    ir::node& if_so(const ir::node& phi) const { return phi.input(places_[0]); }
    ir::node& if_not(const ir::node& phi) const { return phi.input(places_[1]); }

    /// Removes the branch. `choose(if_so, if_not)` makes the node for a phi whose two inputs differ.
    void flatten(ir::graph& changed, auto choose) {
        for (ir::node* const phi : phis()) {
            if (&if_so(*phi) == &if_not(*phi)) continue;
            phi->inputs[places_[0]] = &from_->insert_before_terminator(choose(if_so(*phi), if_not(*phi)));
        }
        // What is left of the first arm may still refine a value, but nothing uses that.
        from_->successors[0]->frequency = std::max(from_->successors[0]->frequency, from_->frequency);
        if (arms_[1] != nullptr) ir::graph::remove_edge(*arms_[1], 0);
        ir::graph::remove_edge(*from_, 1);
        from_->nodes.pop_back();
        from_->append(changed.make_node({.what = ir::op::jump}));
    }

private:
    explicit diamond(ir::block& from) : from_{&from} {}

    ir::block* from_;
    ir::block* merge_ = nullptr;
    std::array<ir::block*, 2> arms_{};
    /// Among the merge's predecessors.
    std::array<std::size_t, 2> places_{};
};

}  // namespace vmkit::compiler::passes
