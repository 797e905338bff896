#pragma once

#include <optional>
#include <vector>

#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/compiler/ir/ranges.hpp>

namespace vmkit::compiler::passes::numbering {

using namespace ir;

/// The conditions that hold at the present point of a preorder walk of the dominator tree.
class knowledge {
public:
    explicit knowledge(const graph& within) : latest_(within.node_count()) {}

    void enter(block& next) { here_ = &next; }

    /// From here on, a guard, a branch or a test has turned out as `outcome`; or a `refine` has been passed.
    void learn(node& conditional, bool outcome);

    /// Whether the condition of a guard, a branch or a test holds here, negation included.
    std::optional<bool> decide(const node& conditional);

    range range_here(node& integer) { return range_here(integer, 2); }
    reference_facts facts_here(node& reference);

    /// An earlier guard or refinement that can stand for `check`, which is known to hold; or null.
    node* stand_in_for(const node& check);

    /// The deepest block whose conditions the last `decide` used, or null.
    block* grounds() const { return grounds_; }

private:
    struct lesson {
        node* source;
        bool outcome;
        block* where;
        /// The lesson before it about the same value, counting from 1.
        std::uint32_t earlier;
    };

    /// `lesser + gap <= greater`, without wrapping.
    struct order {
        node* lesser;
        node* greater;
        std::int64_t gap;
    };

    void file_under(const node& value, node& source, bool outcome);
    /// The latest few, latest first.
    void for_each_lesson(const node& value, auto visit);
    void rely_on(const lesson& used);

    std::optional<order> order_from(const lesson& learnt, unsigned depth);
    range range_here(node& integer, unsigned depth);
    range narrowed(range known, const node& base, const lesson& learnt, unsigned depth);
    offset_value without_wrapping(node& integer);
    bool proves(order asked);
    std::optional<bool> holds_of_integers(condition question, node& left, node& right);

    std::vector<lesson> lessons_;
    /// By a value's id, counting from 1.
    std::vector<std::uint32_t> latest_;
    block* here_ = nullptr;
    block* grounds_ = nullptr;
};

}  // namespace vmkit::compiler::passes::numbering
