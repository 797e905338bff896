#pragma once

#include <algorithm>

#include <vmkit/compiler/broker/mixed_engine.hpp>
#include <vmkit/compiler/deopt/deopt_reasons.hpp>
#include <vmkit/compiler/profile/method_record.hpp>

namespace vmkit::compiler {

namespace demotion {

/// Returns the new count.
inline unsigned count_round(std::atomic<std::uint8_t>& rounds) {
    return rounds = static_cast<std::uint8_t>(std::min(rounds + 1, 255));
}

/// The calls for which a method counts before it is optimised again. The first rounds are short, since they only
/// complete the profile. OSR code also ends whenever it first reaches what follows its loop, so it gets more of
/// those. Later rounds back off, until compiling is a small share of the method's time. No method is given up.
inline std::int32_t calls_before_next_round(unsigned round, bool is_loop) {
    const unsigned short_rounds = is_loop ? 40 : 10;
    const unsigned doublings = round > short_rounds ? std::min(round - short_rounds, 7U) : 0;
    return 1 << (std::min(2 * round + 2, 11U) + doublings);
}

}  // namespace demotion

VMKIT_DECL void mixed_engine::count_exit(thread& self, method& exited, address from) {
    compiled_method* const current = code_table::current_at(exited, from);
    if (current == nullptr || --current->exits_left > 0) return;
    constexpr std::int32_t exits_before_asking_again = 64;
    current->exits_left = exits_before_asking_again;
    if (table_.is_full() || (method_record::find(exited)->declined >> current->tier & 1) != 0) return;
    broker_.submit(self, {&exited, current->osr_loop, current->tier, true}, rules_.waits);
}

VMKIT_DECL void mixed_engine::count_failed_speculation(thread& /*self*/, compiled_method& code, deopt_reason reason) {
    // OSR code would be entered again at once, and a check before a loop fails for the loop as it is used.
    const bool will_recur =
        code.osr_loop != nullptr || reason == deopt_reason::loop_check || reason == deopt_reason::exception;
    if ((--code.exits_left > 0 && !will_recur) || !retire(code)) return;
    log_.note_invalidated(code, describe(reason));
    if (code.osr_loop == nullptr) {
        method_record& record = *method_record::find(*code.compiled);
        if (is_wrong_path(reason)) demotion::count_round(record.wrong_paths);
        if (is_wrong_value(reason)) demotion::count_round(record.wrong_values);
    }
    step_down(code);
}

VMKIT_DECL void mixed_engine::invalidate(compiled_method& code) {
    if (!table_.withdraw(code)) return;
    log_.note_invalidated(code, "an assumption no longer holds");
    step_down(code);
}

VMKIT_DECL bool mixed_engine::retire(compiled_method& code) {
    if (!table_.withdraw(code)) return false;
    if (code.speculates) optimized_->retire(code.code.begin);
    return true;
}

VMKIT_DECL void mixed_engine::step_down(const code_identity& invalidated) {
    method& compiled = *invalidated.compiled;
    method_record& record = *method_record::find(compiled);
    const bool is_loop = invalidated.osr_loop != nullptr;
    const unsigned round = demotion::count_round(is_loop ? record.osr_rounds : record.rounds);
    const std::int32_t until_next_round =
        countdown_for(invalidated.tier) / 8 + demotion::calls_before_next_round(round, is_loop) * call_weight;
    record.countdown = until_next_round;
    record.loop_searches = 0;
    // The interpreter resolves the new path before a lower tier compiles it.
    const std::optional<int> lowest = next_tier(compiled, nullptr, interpreted);
    compiled.countdown = lowest && *lowest < invalidated.tier ? 2 * call_weight : until_next_round;
}

VMKIT_DECL void mixed_engine::decline(const code_identity& declined) {
    method_record& record = *method_record::find(*declined.compiled);
    (declined.osr_loop != nullptr ? record.declined_osr : record.declined) |= 1U << declined.tier;
}

}  // namespace vmkit::compiler
