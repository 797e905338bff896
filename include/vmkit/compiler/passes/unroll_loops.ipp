#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include <vmkit/compiler/ir/copier.hpp>
#include <vmkit/compiler/passes/loops/front_loop.hpp>
#include <vmkit/compiler/passes/unroll_loops.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace unrolling {

/// Sizes are in nodes.
constexpr std::size_t largest_unrolled_iteration = 64;
constexpr std::size_t growth_limit = 400;
constexpr double fewest_iterations = 16;
constexpr std::int32_t longest_step = 1 << 16;

/// An edge that has no end yet, and the values that it gives the header's phis.
struct open_edge {
    ir::block* from;
    std::size_t successor;
    std::vector<ir::node*> values;
};

class unroller {
public:
    unroller(ir::graph& graph, const simple_loop& loop) : graph_{graph}, loop_{loop}, copied_{loop.blocks} {}

    /// The size of one iteration; 0 if it cannot be copied, or does so much that a test and a poll do not count.
    std::size_t measure() {
        bool has_written = false;
        for (ir::block* block : loop_.blocks) {
            for (const ir::node* each : block->nodes) {
                const ir::effects does = ir::effects_of(*each);
                if ((does.may_collect && each != loop_.poll) || each->is(ir::op::call_leaf)) return 0;
                if (each->is(ir::op::vector_loop) || each->is(ir::op::switch_on)) return 0;
                has_written |= does.writes_memory;
            }
            if (&block->terminator() == loop_.counted.test || !has_written) continue;
            // Until an iteration has written, it can leave by letting the original loop do it again. Later it needs its
            // own way.
            for (ir::block* next : block->successors) {
                if (is_in_loop(*next)) continue;
                if (!next->successors.empty() || next->predecessors.size() != 1) return 0;
                copied_.push_back(next);
            }
        }
        std::size_t size = 0;
        for (const ir::block* block : copied_) size += block->nodes.size();
        return size;
    }

    void unroll(int factor) {
        ir::node& limit = limit_for(factor);
        const double frequency = loop_.header().frequency / factor;
        ir::block& front = add_front_header(graph_, loop_, frequency, factor / 2.0 + 1);
        frequency_factor_ = frequency / loop_.header().frequency;

        ir::copier images = images_from({front.phis.begin(), front.phis.end()});
        arithmetic_writer writer{graph_, front};
        front.append(images.copy(*loop_.poll));
        const ir::counted_loop& counted = loop_.counted;
        ir::node& tested = writer.apply(ir::op::add, images.image_of(*counted.counter), counted.tested_offset);
        writer.add({.what = ir::op::branch, .question = ir::condition::less},
                   {counted.step > 0 ? &tested : &limit, counted.step > 0 ? &limit : &tested});
        front.successors = {nullptr, &loop_.header()};

        std::vector<open_edge> edges{{&front, 0, {front.phis.begin(), front.phis.end()}}};
        for (int iteration = 0; iteration < factor; ++iteration) edges = copy_iteration(edges);
        for (const open_edge& each : edges) connect(each, front);
        for (const open_edge& each : early_exits_) connect(each, loop_.header());
    }

private:
    bool is_in_loop(const ir::block& asked) const { return asked.enclosing == loop_.header().enclosing; }

    /// While the tested value is strictly short of this, `factor` more iterations pass the test, and nothing wraps.
    ir::node& limit_for(int factor) {
        using bounds = std::numeric_limits<std::int32_t>;
        const ir::counted_loop& counted = loop_.counted;
        const bool rises = counted.step > 0;
        const std::int64_t margin = (counted.is_inclusive ? (rises ? 1 : -1) : 0) - counted.step * (factor - 1);
        arithmetic_writer writer{graph_, loop_.entering()};
        ir::node& exact = writer.apply(ir::op::add, writer.convert(ir::type::int64, *counted.limit), margin);
        return writer.convert(ir::type::int32, rises ? writer.apply(ir::op::maximum, exact, bounds::min())
                                                     : writer.apply(ir::op::minimum, exact, bounds::max()));
    }

    ir::copier images_from(const std::vector<ir::node*>& values) {
        ir::copier images{graph_};
        const ir::list<ir::node*>& phis = loop_.header().phis;
        for (std::size_t index = 0; index < phis.size(); ++index) images.substitute(*phis[index], *values[index]);
        return images;
    }

    void connect(const open_edge& edge, ir::block& to) {
        edge.from->successors[edge.successor] = &to;
        to.predecessors.push_back(edge.from);
        for (std::size_t index = 0; index < to.phis.size(); ++index) {
            graph_.append_input(*to.phis[index], *edge.values[index]);
        }
    }

    open_edge merge(const std::vector<open_edge>& edges) {
        if (edges.size() == 1) return edges.front();
        ir::block& meeting = graph_.add_block(loop_.header().frequency * frequency_factor_);
        for (const ir::node* phi : loop_.header().phis) {
            meeting.phis.push_back(&graph_.make_node(*phi));
            meeting.phis.back()->owner = &meeting;
        }
        meeting.append(graph_.make_node({.what = ir::op::jump}));
        meeting.successors = {nullptr};
        for (const open_edge& each : edges) connect(each, meeting);
        return {&meeting, 0, {meeting.phis.begin(), meeting.phis.end()}};
    }

    /// Returns the edges that start the next iteration.
    std::vector<open_edge> copy_iteration(const std::vector<open_edge>& entries) {
        const open_edge entry = merge(entries);
        ir::copier images = images_from(entry.values);
        images.substitute(*loop_.poll, *loop_.poll);
        images.copy(copied_, frequency_factor_);
        connect(entry, images.image_of(loop_.header()));

        ir::node& test = images.image_of(*loop_.counted.test);
        if (test.is(ir::op::guard)) ir::graph::replace(test, test.input(0));

        std::vector<open_edge> latches;
        for (ir::block* block : loop_.blocks) {
            ir::block& image = images.image_of(*block);
            const bool is_tested = &image.terminator() == &test;
            if (is_tested) {
                image.nodes.pop_back();
                image.append(graph_.make_node({.what = ir::op::jump}));
                image.successors.erase(image.successors.begin() + (is_in_loop(*block->successors[0]) ? 1 : 0));
            }
            for (std::size_t way = 0; way < block->successors.size(); ++way) {
                if (block->successors[way] == &loop_.header()) {
                    latches.push_back({&image, is_tested ? 0 : way, values_along(images, *block, way)});
                } else if (!is_tested && image.successors[way] == nullptr) {
                    early_exits_.push_back({&image, way, entry.values});
                }
            }
        }
        return latches;
    }

    std::vector<ir::node*> values_along(const ir::copier& images, const ir::block& latch, std::size_t way) const {
        std::vector<ir::node*> values;
        const std::size_t place = ir::graph::predecessor_index(latch, way);
        for (const ir::node* phi : loop_.header().phis) values.push_back(&images.image_of(phi->input(place)));
        return values;
    }

    ir::graph& graph_;
    const simple_loop& loop_;
    /// The loop's blocks, and those after it that each copy needs for itself.
    std::vector<ir::block*> copied_;
    std::vector<open_edge> early_exits_;
    double frequency_factor_ = 1;
};

}  // namespace unrolling

VMKIT_DECL bool unroll_loops(ir::graph& graph) {
    using namespace unrolling;
    std::vector<simple_loop> loops = find_simple_loops(graph);
    std::sort(loops.begin(), loops.end(), [](const simple_loop& one, const simple_loop& other) {
        return one.header().frequency > other.header().frequency;
    });

    std::size_t growth = 0;
    for (const simple_loop& loop : loops) {
        const std::int32_t step = loop.counted.step;
        if (!(loop.iterations() >= fewest_iterations) || step > longest_step || step < -longest_step) continue;
        unroller copies{graph, loop};
        const std::size_t size = copies.measure();
        const std::size_t factor = size * 4 <= largest_unrolled_iteration ? 4 : 2;
        if (size == 0 || size * factor > std::min(largest_unrolled_iteration, growth_limit - growth)) continue;
        copies.unroll(static_cast<int>(factor));
        growth += size * factor;
    }
    if (growth == 0) return false;
    graph.commit();
    analyze_control_flow(graph);
    return true;
}

}  // namespace vmkit::compiler::passes
