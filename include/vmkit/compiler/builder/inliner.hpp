#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <unordered_map>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/builder/scope.hpp>
#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/compile_commands.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/concat.hpp>

namespace vmkit::compiler::builder {

/// Decides which calls to inline.
class inliner {
public:
    explicit inliner(const ir::graph& built)
        : graph_{built}, vm_{built.job().around.vm}, is_sparing_{built.job().level == effort::little_inlining} {}

    const outline& outline_of(const method& callee) {
        return outlines_.try_emplace(&callee, callee, nullptr).first->second;
    }

    const method_traits& traits_of(const method& callee) {
        const auto [found, is_new] = traits_.try_emplace(&callee);
        if (is_new) found->second = vm_.jdk->traits_of(callee);
        return found->second;
    }

    /// Whether to inline a call, which -XX:+PrintInlining hears of. `frequency` is the call's, for each entry of the
    /// graph.
    bool decide(const scope& caller, const method& callee, double frequency) {
        const std::string_view why_not = objection(caller, callee, frequency);
        if (vm_.settings.print_inlining && is_printed(vm_, graph_.job().root)) {
            const std::string line =
                concat(std::string(2 * caller.depth + 8, ' '), callee.holder->external_name(), "::", callee.name(),
                       why_not.empty() ? " inlined" : " called: ", why_not, '\n');
            std::fputs(line.c_str(), stdout);
        }
        return why_not.empty();
    }

    /// Why it would not, or nothing.
    std::string_view objection(const scope& caller, const method& callee, double frequency) {
        if (callee.frame_size.load(std::memory_order_acquire) == method::untranslated) return "it has never run";
        const method_traits& traits = traits_of(callee);
        if (traits.wish == method_traits::inlining::never || traits.needs_own_frame || !may_inline(vm_, callee))
            return "it is excluded";
        const bool is_forced = traits.wish == method_traits::inlining::always && !is_sparing_;
        if (!is_forced && caller.depth >= deepest + forced_depth(caller)) return "too deep";
        if (caller.depth >= deepest_forced || caller.stack_size + callee.body->frame_size > largest_stack)
            return "too deep";
        if (graph_.node_count() > node_limit) return "the graph is full";
        if (!is_forced && callee.body->size > largest_body) return "it is too large";

        const outline& shape = outline_of(callee);
        if (!shape.is_compilable) return "it is native or irreducible";
        if (is_forced) return {};
        if (activations(caller, callee) > (shape.weight <= warm_weight ? 1U : 0U)) return "it is recursive";
        if (shape.weight <= trivial_weight) return {};
        return is_sparing_ ? "this is a second attempt" : objection_by_size(shape, frequency);
    }

private:
    static constexpr unsigned deepest = 12;
    static constexpr unsigned deepest_forced = 48;
    /// Deoptimisation builds the interpreter's frames in the stack's reserve.
    static constexpr std::size_t largest_stack = 16 * kibibyte;
    static constexpr std::uint32_t node_limit = 12'000;
    static constexpr std::uint32_t largest_body = 4 * kibibyte;

    static constexpr unsigned trivial_weight = 10;
    static constexpr unsigned warm_weight = 30;
    static constexpr unsigned hot_weight = 130;
    static constexpr double warm_frequency = 0.02;
    static constexpr double hot_frequency = 0.2;
    /// Nodes. Calls in loops may take more, so that what comes before a loop does not starve it.
    static constexpr std::uint32_t budget = 1500;
    static constexpr std::uint32_t loop_budget = 3000;
    /// A callee with more optimised code than this gains little, and would be compiled twice.
    static constexpr std::size_t largest_compiled = 3000;

    std::string_view objection_by_size(const outline& shape, double frequency) const {
        if (frequency < warm_frequency) return "the call is rare";
        if (shape.weight > (frequency < hot_frequency ? warm_weight : hot_weight)) return "it is too large";
        if (graph_.node_count() > (frequency > 2 ? loop_budget : budget)) return "the budget is spent";
        return shape.profile.optimized_size() > largest_compiled ? "it is compiled already, and large" : "";
    }

    /// The frames of lambda forms do not count against a method that they lead to.
    unsigned forced_depth(const scope& caller) {
        unsigned count = 0;
        for (const scope* active = &caller; active != nullptr; active = active->caller) {
            count += traits_of(active->running).wish == method_traits::inlining::always ? 1 : 0;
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
    bool is_sparing_;
    std::unordered_map<const method*, outline> outlines_;
    std::unordered_map<const method*, method_traits> traits_;
};

}  // namespace vmkit::compiler::builder
