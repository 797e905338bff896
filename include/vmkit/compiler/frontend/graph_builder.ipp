#pragma once

#include <vmkit/compiler/frontend/graph_builder.hpp>
#include <vmkit/compiler/frontend/machine.hpp>
#include <vmkit/compiler/frontend/parameters.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler {

namespace frontend {

inline void build_instruction(graph_cursor& at, inliner& inlining) {
    code::visit_instruction(at.current().pc(), [&](const auto& instruction) {
        std::uint16_t pool_index = 0;
        if constexpr (requires { instruction.pool_index; }) pool_index = instruction.pool_index;
        machine building{at, inlining, pool_index};
        return instruction.execute(building);
    });
}

inline void build_block(graph_cursor& at, inliner& inlining) {
    scope& current = at.current();
    for (const basic_block& within = *current.within; !at.has_ended(); ++current.index) {
        current.state_before = nullptr;
        if (current.index > within.last) {
            go_to(at, current.index);
        } else if (current.index == within.last && within.is_cut) {
            deoptimize(at, reason_for_unresolved(at));
        } else if (pass_initialization_barrier(at)) {
            build_instruction(at, inlining);
        }
    }
}

VMKIT_DECL void build_scope(graph_cursor& at, inliner& inlining, scope& built) {
    scope& outer = at.move_to(built);
    built.waiting.resize(built.shape.blocks.size());
    built.headers.resize(built.shape.blocks.size());
    built.waiting[0].push_back(at.take_path());
    for (const std::uint32_t number : built.shape.order) {
        if (built.waiting[number].empty()) continue;
        enter_block(at, number);
        build_block(at, inlining);
    }
    at.move_to(outer);
}

inline void build_root(ir::graph& empty, inliner::plans plans) {
    constexpr std::uint32_t largest_body = 128 * kibibyte;
    const compilation& job = empty.job();
    inliner inlining{empty, plans};
    if (inlining.hints_of(job.root).needs_own_frame) throw abandoned{"stack walks read its frame"};
    if (job.root.body->size > largest_body) throw abandoned{"it is huge"};
    const outline shape{job.root, job.loop};
    if (!shape.is_compilable) throw abandoned{"it is huge, irreducible or a builtin"};

    scope root{.running = job.root, .shape = shape, .stack_size = job.root.body->frame_size};
    graph_cursor at{empty, root};
    add_parameters(at);
    build_scope(at, inlining, root);
}

/// Builds a graph only to show the policy its calls. What that graph assumes does not bind the real code.
inline inlining_plan plan_by_trial(const compilation& job) {
    embedded_state embedded = job.embedded.fresh_for(job.root);
    compilation trial_job{job.around, job.self, job.root,   job.loop,        job.level,
                          job.arena,  embedded, job.counts, job.wrong_paths, job.wrong_values};
    ir::graph trial{trial_job, job.arena};
    inlining_plan plan;
    build_root(trial, {.recorded = &plan, .followed = nullptr});
    plan.choose(job.around.inlining);
    return plan;
}

}  // namespace frontend

VMKIT_DECL void build_graph(ir::graph& empty) {
    const compilation& job = empty.job();
    if (job.around.inlining.choose != nullptr) {
        const frontend::inlining_plan plan = frontend::plan_by_trial(job);
        frontend::build_root(empty, {.recorded = nullptr, .followed = &plan});
    } else {
        frontend::build_root(empty, {});
    }
    analyze_control_flow(empty);
}

}  // namespace vmkit::compiler
