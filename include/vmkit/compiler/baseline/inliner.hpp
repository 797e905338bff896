#pragma once

#include <unordered_map>

#include <vmkit/compiler/baseline/scope.hpp>
#include <vmkit/compiler/broker/compile_commands.hpp>
#include <vmkit/interpreter/engine.hpp>

namespace vmkit::compiler::baseline {

/// What an emitter asks of the driver when it comes to a call whose method it knows.
class call_inliner {
public:
    virtual bool would_inline(const code::call_site& site, const method& callee) = 0;
    virtual code::flow inline_call(const code::call_site& site, const method& callee) = 0;

protected:
    ~call_inliner() = default;
};

/// Decides which calls of one compilation are inlined.
class inlining_budget {
public:
    inlining_budget(const runtime& vm, const scope& root)
        : vm_{vm}, lowest_allowed_{root.lowest_slot() - static_cast<int>(inlining_slots)} {}

    bool allows(const scope& caller, const code::call_site& site, const method& callee) {
        if (callee.frame_size.load(std::memory_order_acquire) == method::untranslated) return false;
        if (callee.body->size > largest_inlined_body || caller.depth == deepest_inlining) return false;
        const int lowest = caller.base + site.callee_frame - static_cast<int>(callee.body->frame_size / sizeof(value));
        if (lowest < lowest_allowed_ || !may_inline(vm_, callee)) return false;
        for (const scope* active = &caller; active != nullptr; active = active->caller) {
            if (&active->running == &callee) return false;
        }
        const survey& shape = survey_of(callee);
        if (shape.has_loops) return false;
        const unsigned weight = shape.weight();
        return weight <= trivial_weight || (weight + 2 * caller.depth <= heaviest_inlined && spent_ < total_weight);
    }

    /// The scope of a call that it allows.
    scope spend_on(const scope& caller, const code::call_site& site, const method& callee) {
        const survey& shape = survey_of(callee);
        spent_ += shape.weight();
        return {callee, shape, &caller, caller.base + site.callee_frame, caller.depth + 1};
    }

private:
    /// The rest of the allowance is for the arguments of a call.
    static constexpr std::size_t inlining_slots = interpreter::inlining_stack_allowance / sizeof(value) - 256;
    static constexpr unsigned deepest_inlining = 8;
    /// Bytes of register code, most of which may never have run.
    static constexpr std::uint32_t largest_inlined_body = 640;
    /// A callee this light is smaller than a call. Heavier ones are inlined while the method's budget lasts.
    static constexpr unsigned trivial_weight = 6;
    static constexpr unsigned heaviest_inlined = 24;
    static constexpr unsigned total_weight = 300;

    const survey& survey_of(const method& callee) { return surveys_.try_emplace(&callee, callee).first->second; }

    const runtime& vm_;
    int lowest_allowed_;
    unsigned spent_ = 0;
    std::unordered_map<const method*, survey> surveys_;
};

}  // namespace vmkit::compiler::baseline
