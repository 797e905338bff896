#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <vmkit/compiler/ir/aliasing.hpp>
#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::compiler::frontend {

using ir::node;

/// Whether `refined` is `plain`, or says more about it.
inline bool refines(const node* refined, const node* plain) {
    while (refined != plain && (refined->is(ir::op::guard) || refined->is(ir::op::refine)))
        refined = refined->inputs[0];
    return refined == plain;
}

/// One way through the code, as far as it has been built.
struct path {
    /// Older entries of the two lists below are forgotten. The passes find them again, but too late to guide inlining.
    static constexpr std::size_t memory_limit = 32;

    struct final_field {
        const node* store;
        /// Reflection, Unsafe or native code may have changed the field since.
        bool is_in_doubt = false;

        bool is_at(node& holder, std::int64_t offset) const {
            return store->number == offset && &store->input(0).origin() == &holder.origin();
        }
    };

    /// Null once the path has ended.
    ir::block* end = nullptr;
    /// Of the innermost method, by its body's columns.
    std::vector<node*> registers;
    /// The best that is known of some references.
    std::vector<node*> refinements;
    /// Of objects that the graph allocates.
    std::vector<final_field> final_fields;

    node& best_known(node& held) const {
        const auto found = std::ranges::find_if(refinements, [&held](node* each) { return refines(each, &held); });
        return found == refinements.end() ? held : **found;
    }

    void learn(node& refined) {
        std::erase_if(refinements, [&refined](node* each) { return &each->origin() == &refined.origin(); });
        remember(refinements, &refined);
    }

    void note_write(const node& writer) {
        for (final_field& each : final_fields) each.is_in_doubt |= ir::may_overwrite(writer, *each.store);
    }

    template <class T>
    static void remember(std::vector<T>& known, T added) {
        if (known.size() == memory_limit) known.erase(known.begin());
        known.push_back(added);
    }
};

/// Joins paths in a new block.
class confluence {
public:
    confluence(ir::graph& built, std::span<path> arriving) : graph_{built}, arriving_{arriving} {}

    /// Registers for which `is_needed(column)` is false become null.
    path join(auto is_needed) {
        if (arriving_.size() == 1) return std::move(arriving_[0]);
        joined_.end = &graph_.add_block(0);
        for (const path& each : arriving_) {
            append(*each.end, graph_.make_node({.what = ir::op::jump}));
            ir::graph::add_edge(*each.end, *joined_.end);
            joined_.end->frequency += each.end->frequency;
        }
        for (node* const candidate : arriving_[0].refinements) keep_common_refinement(candidate);
        for (const path::final_field& candidate : arriving_[0].final_fields) keep_common_field(candidate);
        joined_.registers.resize(arriving_[0].registers.size());
        for (std::size_t column = 0; column < joined_.registers.size(); ++column) {
            if (is_needed(column)) joined_.registers[column] = join_register(column);
        }
        return std::move(joined_);
    }

    static node& append(ir::block& to, node& added) {
        added.owner = &to;
        (added.is(ir::op::phi) ? to.phis : to.nodes).push_back(&added);
        return added;
    }

private:
    void keep_common_refinement(node* candidate) {
        const auto is_common = [&](const path& each) { return knows(each, candidate); };
        for (; candidate != &candidate->origin(); candidate = candidate->inputs[0]) {
            if (std::ranges::all_of(arriving_, is_common)) return joined_.refinements.push_back(candidate);
        }
    }

    void keep_common_field(path::final_field candidate) {
        for (const path& each : arriving_) {
            const auto found = std::ranges::find(each.final_fields, candidate.store, &path::final_field::store);
            if (found == each.final_fields.end()) return;
            candidate.is_in_doubt |= found->is_in_doubt;
        }
        joined_.final_fields.push_back(candidate);
    }

    static bool knows(const path& asked, const node* refined) {
        return std::ranges::any_of(asked.refinements, [refined](const node* each) { return refines(each, refined); });
    }

    node* join_register(std::size_t column) {
        std::vector<node*> inputs;
        for (const path& each : arriving_) {
            if (each.registers[column] == nullptr) return nullptr;
            inputs.push_back(each.registers[column]);
        }
        node* const first = inputs[0];
        if (std::ranges::all_of(inputs, [first](const node* each) { return each == first; })) return first;

        for (std::size_t i = 0; i < inputs.size(); ++i) inputs[i] = &arriving_[i].best_known(*inputs[i]);
        const ir::reference_facts facts = common_facts(inputs);
        const auto is_same = [first](node* each) { return &each->origin() == &first->origin(); };
        if (!std::ranges::all_of(inputs, is_same)) {
            return &append(*joined_.end,
                           graph_.make_node({.what = ir::op::phi, .result = first->result, .facts = facts}, inputs));
        }
        if (first->result != ir::type::reference) return &first->origin();
        // Each path has checked it for itself, and nothing that relies on those checks may move above this block.
        const node refinement{.what = ir::op::refine, .result = first->result, .facts = facts};
        return &append(*joined_.end, graph_.make_node(refinement, {&first->origin()}));
    }

    static ir::reference_facts common_facts(const std::vector<node*>& inputs) {
        std::optional<ir::reference_facts> common;
        bool may_be_null = false;
        for (const node* const each : inputs) {
            may_be_null |= each->is_null();
            if (!each->is_null()) common = common ? ir::common_facts(*common, each->facts) : each->facts;
        }
        ir::reference_facts facts = common.value_or(ir::reference_facts{});
        facts.is_non_null &= !may_be_null;
        return facts;
    }

    ir::graph& graph_;
    std::span<path> arriving_;
    path joined_;
};

}  // namespace vmkit::compiler::frontend
