#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/ir/copier.hpp>
#include <vmkit/compiler/passes/loops/vector_plan.hpp>
#include <vmkit/compiler/passes/vectorize_loops.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace vectorizing {

using ir::op;

constexpr std::int32_t iterations_between_polls = 1 << 16;
constexpr double fewest_iterations = 8;

/// Builds this in front of the original loop:
///
///     for (;;) {
///         iterations = whole vectors of the iterations left, at most iterations_between_polls, and 0 if there is a
///         hazard; vector_loop(iterations, ...); if (iterations != iterations_between_polls) break; poll;
///     }
class front_builder {
public:
    front_builder(ir::graph& graph, const simple_loop& loop, const vector_plan& plan)
        : graph_{graph},
          loop_{loop},
          plan_{plan},
          front_{add_front_header(graph, loop, loop.entering().frequency, fewest_iterations / 2)},
          writer_{graph, front_} {}

    void build(const object_layout& layout) {
        inputs_.push_back(nullptr);
        for (const vector_plan::input& each : std::span{plan_.inputs}.subspan(1)) inputs_.push_back(&evaluate(each));
        ir::node& iterations = count_iterations();
        inputs_.front() = &iterations;
        ir::node& vectors = front_.append(
            graph_.make_node({.what = op::vector_loop,
                              .result = plan_.accumulator != nullptr ? plan_.accumulator->result : ir::type::none,
                              .number = static_cast<std::int64_t>(address_of(&make_program(layout)))},
                             inputs_));

        ir::copier images{graph_};
        for (ir::node* phi : loop_.header().phis) {
            ir::node& before = phi->input(0);
            ir::node& after =
                phi == plan_.accumulator
                    ? writer_.apply(plan_.reduction->what, before, vectors)
                    : writer_.apply(op::add, before, writer_.apply(op::multiply, iterations, *step_of(*phi)));
            graph_.append_input(before, after);
            phi->inputs[0] = &after;
            images.substitute(*phi, after);
        }
        writer_.add({.what = op::branch, .question = ir::condition::equal},
                    {&iterations, &graph_.constant(ir::type::int32, iterations_between_polls)});

        ir::block& latch = graph_.add_block(front_.frequency / 1000);
        latch.append(images.copy(*loop_.poll));
        latch.append(graph_.make_node({.what = op::jump}));
        ir::graph::add_edge(front_, latch);
        ir::graph::add_edge(latch, front_);
        front_.successors.push_back(&loop_.header());
    }

private:
    ir::node& evaluate(const vector_plan::input& wanted) {
        if (std::find(plan_.fixed_loads.begin(), plan_.fixed_loads.end(), wanted.invariant) !=
            plan_.fixed_loads.end()) {
            return front_.append(graph_.make_node(*wanted.invariant, wanted.invariant->inputs));
        }
        if (wanted.counter == nullptr) return *wanted.invariant;
        ir::node* sum = wanted.counter->inputs[0];
        if (wanted.invariant != nullptr) {
            sum = &writer_.apply(wanted.subtracts_invariant ? op::subtract : op::add, *sum, *wanted.invariant);
        }
        return writer_.apply(op::add, *sum, wanted.offset);
    }

    ir::node& count_iterations() {
        const ir::counted_loop& counted = loop_.counted;
        ir::node& tested = writer_.apply(op::add, counted.counter->input(0), counted.tested_offset);
        ir::node& limit = writer_.convert(ir::type::int64, *counted.limit);
        ir::node& gap = writer_.apply(op::subtract, limit, writer_.convert(ir::type::int64, tested));
        ir::node& left = writer_.apply(op::maximum, writer_.apply(op::add, gap, counted.is_inclusive ? 1 : 0), 0);
        ir::node& bounded =
            writer_.convert(ir::type::int32, writer_.apply(op::minimum, left, iterations_between_polls));
        ir::node* iterations = &writer_.apply(op::bit_and, bounded, -std::int64_t{plan_.lanes});
        const auto none_if = [&](ir::node& holds) {
            iterations = &writer_.apply(op::bit_and, *iterations, writer_.apply(op::add, holds, -1));
        };
        for (const vector_plan::hazard& each : plan_.hazards) none_if(strikes(each));
        for (const ir::node* load : plan_.fixed_loads) {
            for (const ir::vector_step& step : plan_.body) {
                if (step.what != op::store_element || bytes_in(step.source) != bytes_in(load->stored)) continue;
                none_if(test(ir::condition::equal, load->input(0), *inputs_[plan_.streams[step.stream].array]));
            }
        }
        return *iterations;
    }

    ir::node& test(ir::condition question, ir::node& left, ir::node& right) {
        return writer_.add({.what = op::test, .result = ir::type::int32, .question = question}, {&left, &right});
    }

    /// 1 if the later access is from 1 to `lanes - 1` elements ahead in the same array, else 0.
    ir::node& strikes(const vector_plan::hazard& asked) {
        const ir::vector_stream& one = plan_.streams[asked.earlier.stream];
        const ir::vector_stream& other = plan_.streams[asked.later.stream];
        ir::node& apart = writer_.apply(op::subtract, *inputs_[other.first_index], *inputs_[one.first_index]);
        ir::node& is_near =
            test(ir::condition::below, writer_.apply(op::add, apart, asked.later.ahead - asked.earlier.ahead - 1),
                 graph_.constant(ir::type::int32, plan_.lanes - 1));
        return writer_.apply(op::bit_and, is_near,
                             test(ir::condition::equal, *inputs_[one.array], *inputs_[other.array]));
    }

    template <class T>
    std::span<T> kept(const std::vector<T>& all) {
        const std::span<T> copies = graph_.make_array<T>(all.size());
        std::copy(all.begin(), all.end(), copies.begin());
        return copies;
    }

    const ir::vector_program& make_program(const object_layout& layout) {
        return graph_.make<ir::vector_program>(plan_.lanes, plan_.register_count, layout.elements_offset,
                                               kept(plan_.streams), kept(plan_.setup), kept(plan_.body),
                                               plan_.reduction);
    }

    ir::graph& graph_;
    const simple_loop& loop_;
    const vector_plan& plan_;
    ir::block& front_;
    arithmetic_writer writer_;
    std::vector<ir::node*> inputs_;
};

}  // namespace vectorizing

VMKIT_DECL bool vectorize_loops(ir::graph& graph) {
    const environment& around = graph.job().around;
    return around.cpu.avx2 && vectorize_loops_for(graph, around.heap.layout);
}

VMKIT_DECL bool vectorize_loops_for(ir::graph& graph, const object_layout& layout) {
    bool changed = false;
    for (const simple_loop& loop : find_simple_loops(graph)) {
        if (!(loop.iterations() >= vectorizing::fewest_iterations)) continue;
        const std::optional<vector_plan> plan = plan_vectors(loop);
        if (!plan) continue;
        vectorizing::front_builder{graph, loop, *plan}.build(layout);
        changed = true;
    }
    if (changed) analyze_control_flow(graph);
    return changed;
}

}  // namespace vmkit::compiler::passes
