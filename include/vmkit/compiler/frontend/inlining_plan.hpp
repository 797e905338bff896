#pragma once

#include <map>
#include <optional>
#include <vector>

#include <vmkit/compiler/frontend/scope.hpp>
#include <vmkit/compiler/inlining_rule.hpp>

namespace vmkit::compiler::frontend {

/// The calls that a trial graph inlined, and then the policy's choice among them, which the real graph follows.
class inlining_plan {
public:
    void add(const scope& caller, const method& callee, const inlining_candidate& call) {
        const auto [found, is_new] = indexes_.try_emplace(chain_to(&caller, callee), calls_.size());
        if (is_new) return calls_.push_back({call, nearest_planned(&caller)});
        // The graph has this call more than once: for two classes of receiver, or in two copies of a loop.
        inlining_candidate& first = calls_[found->second].call;
        first.frequency += call.frequency;
        first.callee_nodes += call.callee_nodes;
    }

    /// The classes of the trial must still be loaded.
    void choose(const inlining_rule& policy) { is_chosen_ = policy.choose(calls_); }

    /// Nothing if the trial did not inline the call.
    std::optional<inlining_verdict> verdict_for(const scope& caller, const method& callee) const {
        const auto found = indexes_.find(chain_to(&caller, callee));
        if (found == indexes_.end()) return std::nullopt;
        const bool is_chosen = found->second < is_chosen_.size() && is_chosen_[found->second];
        return is_chosen ? inlining_verdict::accept() : inlining_verdict::refuse("it was not chosen");
    }

private:
    /// Names a call in both graphs: the callee, and then the call instructions that lead to it from the root.
    using call_chain = std::vector<address>;

    static call_chain chain_to(const scope* caller, const method& callee) {
        call_chain chain{address_of(&callee)};
        for (; caller != nullptr; caller = caller->caller) chain.push_back(address_of(caller->pc()));
        return chain;
    }

    /// It passes over forced calls, which the policy has no say in.
    std::optional<std::size_t> nearest_planned(const scope* inlined) const {
        for (; inlined->caller != nullptr; inlined = inlined->caller) {
            const auto found = indexes_.find(chain_to(inlined->caller, inlined->running));
            if (found != indexes_.end()) return found->second;
        }
        return std::nullopt;
    }

    std::vector<trial_call> calls_;
    std::map<call_chain, std::size_t> indexes_;
    std::vector<bool> is_chosen_;
};

}  // namespace vmkit::compiler::frontend
