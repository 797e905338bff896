#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <unordered_map>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/broker/compile_commands.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/frontend/inlining_plan.hpp>
#include <vmkit/compiler/frontend/scope.hpp>
#include <vmkit/compiler/inlining_rule.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::compiler::frontend {

/// Decides which calls to inline: it refuses those that cannot be, and asks the inlining policy about the rest.
class inliner {
public:
    /// A trial adds what it inlines to the plan `recorded`. The graph after it asks the plan `followed`, not the
    /// policy.
    struct plans {
        inlining_plan* recorded;
        const inlining_plan* followed;
    };

    inliner(const ir::graph& built, plans given)
        : graph_{built},
          vm_{built.job().around.vm},
          plans_{given},
          is_sparing_{built.job().level == effort::little_inlining} {}

    const outline& outline_of(const method& callee) {
        return outlines_.try_emplace(&callee, callee, nullptr).first->second;
    }

    const method_hints& hints_of(const method& callee) {
        const auto [found, is_new] = hints_.try_emplace(&callee);
        if (is_new) found->second = vm_.jdk->hints_of(callee);
        return found->second;
    }

    /// Whether to inline a call, which -XX:+PrintInlining hears of. `frequency` is the call's, for each entry of the
    /// graph.
    bool decide(const scope& caller, const method& callee, double frequency) {
        const inlining_verdict verdict = judge(caller, callee, frequency);
        if (plans_.recorded != nullptr) {
            if (verdict.inlines && !is_forced(callee))
                plans_.recorded->add(caller, callee, describe(caller, callee, frequency));
        } else if (vm_.settings.print_inlining && is_printed(vm_, graph_.job().root)) {
            const std::string line =
                formatted("{}{}::{}{}{}\n", std::string(2 * caller.depth + 8, ' '), callee.holder->external_name(),
                          callee.name(), verdict.inlines ? " inlined" : " called: ", verdict.reason);
            print_to(stdout, vm_.settings.hooks, line);
        }
        return verdict.inlines;
    }

    /// As `decide`, in silence.
    inlining_verdict judge(const scope& caller, const method& callee, double frequency) {
        if (callee.frame_size.load(std::memory_order_acquire) == method::untranslated)
            return inlining_verdict::refuse("it has never run");
        const method_hints& hints = hints_of(callee);
        if (hints.wish == method_hints::inlining::never || hints.needs_own_frame || !may_inline(vm_, callee))
            return inlining_verdict::refuse("it is excluded");
        const bool must = is_forced(callee);
        if (is_too_deep(caller, callee, must)) return inlining_verdict::refuse("too deep");
        if (graph_.node_count() > node_limit) return inlining_verdict::refuse("the graph is full");
        if (!must && callee.body->size > largest_body) return inlining_verdict::refuse("it is too large");

        const outline& shape = outline_of(callee);
        if (!shape.is_compilable) return inlining_verdict::refuse("it is native or irreducible");
        if (must) return inlining_verdict::accept();
        if (is_sparing_ && shape.weight > heaviest_when_sparing)
            return inlining_verdict::refuse("this is a second attempt");
        return ask_policy(caller, callee, frequency);
    }

private:
    static constexpr unsigned deepest = 48;
    /// Deoptimisation builds the interpreter's frames in the stack's reserve.
    static constexpr std::size_t largest_stack = 16 * kibibyte;
    static constexpr std::uint32_t node_limit = 12'000;
    static constexpr std::uint32_t largest_body = 4 * kibibyte;
    static constexpr unsigned heaviest_when_sparing = 10;

    inlining_verdict ask_policy(const scope& caller, const method& callee, double frequency) {
        const inlining_plan* const plan = plans_.followed;
        if (const auto planned = plan != nullptr ? plan->verdict_for(caller, callee) : std::nullopt) return *planned;
        const inlining_verdict decided = graph_.job().around.inlining.decide(describe(caller, callee, frequency));
        return decided.inlines && plan != nullptr ? inlining_verdict::refuse("the trial did not reach it") : decided;
    }

    bool is_forced(const method& callee) {
        return !is_sparing_ && (hints_of(callee).wish == method_hints::inlining::always || must_inline(vm_, callee));
    }

    inlining_candidate describe(const scope& caller, const method& callee, double frequency) {
        return {.caller = summary_of(caller.running),
                .bytecode_index = caller.body().origin_of(caller.pc()).bci,
                .depth = caller.depth,
                .callee = summary_of(callee),
                .callee_nodes = outline_of(callee).weight,
                .recursion = activations(caller, callee),
                .frequency = frequency,
                .graph_nodes = graph_.node_count(),
                .max_inline_size = vm_.settings.max_inline_size,
                .freq_inline_size = vm_.settings.freq_inline_size};
    }

    bool is_too_deep(const scope& caller, const method& callee, bool must) {
        if (caller.depth >= deepest || caller.stack_size + callee.body->frame_size > largest_stack) return true;
        return !must && caller.depth >= std::size_t{vm_.settings.max_inline_level} + forced_depth(caller);
    }

    /// The frames of lambda forms do not count against a method that they lead to.
    unsigned forced_depth(const scope& caller) {
        unsigned count = 0;
        for (const scope* active = &caller; active != nullptr; active = active->caller) {
            count += hints_of(active->running).wish == method_hints::inlining::always ? 1 : 0;
        }
        return count;
    }

    static unsigned activations(const scope& caller, const method& callee) {
        unsigned count = 0;
        for (const scope* active = &caller; active != nullptr; active = active->caller)
            count += &active->running == &callee ? 1 : 0;
        return count;
    }

    const ir::graph& graph_;
    const runtime& vm_;
    plans plans_;
    bool is_sparing_;
    std::unordered_map<const method*, outline> outlines_;
    std::unordered_map<const method*, method_hints> hints_;
};

}  // namespace vmkit::compiler::frontend
