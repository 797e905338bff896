#pragma once

#include <vector>

#include <vmkit/compiler/ir/induction.hpp>

/// What unrolling and vectorising share: each puts a faster loop in front of a counted one, which then does the rest.
namespace vmkit::compiler::passes {

/// An innermost counted loop whose iterations start with a poll.
struct simple_loop {
    ir::counted_loop counted;
    /// The header first.
    std::vector<ir::block*> blocks;
    /// Its state names nothing of the loop but the header's phis.
    ir::node* poll;

    ir::block& header() const { return *blocks.front(); }
    ir::block& entering() const { return *header().predecessors.front(); }
    /// For each time that it is entered, as profiles suggest.
    double iterations() const { return header().frequency / entering().frequency; }
};

std::vector<simple_loop> find_simple_loops(const ir::graph& graph);

/// Adds the header of a new loop, which takes over the way into `rest`. It has a phi for each of that loop's, and no
/// node. `rest` is now entered from it, with those phis' values, and is expected to do only `iterations_left`.
/// The caller gives the new header its successors.
ir::block& add_front_header(ir::graph& graph, const simple_loop& rest, double frequency, double iterations_left);

/// Appends integer arithmetic to a block, before its terminator if it has one.
class arithmetic_writer {
public:
    arithmetic_writer(ir::graph& graph, ir::block& block)
        : graph_{graph}, block_{block}, is_open_{block.nodes.empty()} {}

    ir::node& add(const ir::node& pattern, std::initializer_list<ir::node*> inputs) {
        ir::node& made = graph_.make_node(pattern, inputs);
        return is_open_ ? block_.append(made) : block_.insert_before_terminator(made);
    }

    ir::node& apply(ir::op what, ir::node& left, ir::node& right) {
        return add({.what = what, .result = left.result}, {&left, &right});
    }

    ir::node& apply(ir::op what, ir::node& left, std::int64_t right) {
        if (what == ir::op::add && right == 0) return left;
        return apply(what, left, graph_.constant(left.result, static_cast<std::uint64_t>(right)));
    }

    ir::node& convert(ir::type to, ir::node& value) { return add({.what = ir::op::convert, .result = to}, {&value}); }

private:
    ir::graph& graph_;
    ir::block& block_;
    bool is_open_;
};

}  // namespace vmkit::compiler::passes
