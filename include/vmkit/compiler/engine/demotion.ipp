#pragma once

#include <algorithm>

#include <vmkit/compiler/engine/mixed_engine.hpp>
#include <vmkit/compiler/method_record.hpp>
#include <vmkit/compiler/speculation/leave_reasons.hpp>

namespace vmkit::compiler {

namespace demotion {

/// How often a tier's code for one method may be given up. A loop's code is also given up whenever it reaches what
/// follows the loop for the first time, so loops get more.
constexpr unsigned most_rounds = 10;
constexpr unsigned most_loop_rounds = 40;

/// Code that leaves to catch exceptions is slow but sound, so it gets only the first few rounds.
inline bool may_retry_for_exceptions(const compiled_method& code) {
    const method_record& record = *method_record::find(*code.compiled);
    return code.only_loop != nullptr ? record.loop_rounds < most_loop_rounds / 3 : record.rounds < most_rounds / 3;
}

}  // namespace demotion

VMKIT_DECL void mixed_engine::count_exit(thread& self, method& exited, address from) {
    compiled_method* const current = code_table::current_at(exited, from);
    if (current == nullptr || --current->exits_left > 0) return;
    constexpr std::int32_t exits_before_asking_again = 64;
    current->exits_left = exits_before_asking_again;
    if (table_.is_full() || (method_record::find(exited)->declined >> current->tier & 1) != 0) return;
    broker_.submit(self, {&exited, current->only_loop, current->tier, true}, rules_.waits);
}

VMKIT_DECL void mixed_engine::count_wrong_guess(thread& /*self*/, compiled_method& code, leave_reason reason) {
    if (reason == leave_reason::exception && !demotion::may_retry_for_exceptions(code)) return;
    // A loop's code would be entered again at once, and a check before a loop fails for the loop as it is used.
    const bool will_recur =
        code.only_loop != nullptr || reason == leave_reason::loop_check || reason == leave_reason::exception;
    if ((--code.exits_left > 0 && !will_recur) || !retire(code)) return;
    log_.note_given_up(code, describe(reason));
    step_down(code);
}

VMKIT_DECL void mixed_engine::give_up(compiled_method& code) {
    if (!table_.withdraw(code)) return;
    log_.note_given_up(code, "an assumption no longer holds");
    step_down(code);
}

VMKIT_DECL bool mixed_engine::retire(compiled_method& code) {
    if (!table_.withdraw(code)) return false;
    if (code.speculates) optimized_->retire(code.code.begin);
    return true;
}

VMKIT_DECL void mixed_engine::step_down(const code_identity& given_up) {
    method& compiled = *given_up.compiled;
    method_record& record = *method_record::find(compiled);
    const bool is_loop = given_up.only_loop != nullptr;
    const unsigned round = is_loop ? ++record.loop_rounds : ++record.rounds;
    if (round >= (is_loop ? demotion::most_loop_rounds : demotion::most_rounds)) {
        decline(given_up);
        log_.note_declined(given_up, "it keeps failing", std::chrono::steady_clock::now());
    }

    // Most of the profile is there already, but each round waits longer for whatever else is new.
    const std::int32_t more_calls = 1 << std::min(2 * round + 2, 11U);
    const std::int32_t until_next_round = countdown_for(given_up.tier) / 8 + more_calls * call_weight;
    record.countdown = until_next_round;
    record.loop_searches = 0;
    // The interpreter resolves the new path before a lower tier compiles it.
    const std::optional<int> lowest = next_tier(compiled, nullptr, interpreted);
    compiled.countdown = lowest && *lowest < given_up.tier ? 2 * call_weight : until_next_round;
}

VMKIT_DECL void mixed_engine::decline(const code_identity& declined) {
    method_record& record = *method_record::find(*declined.compiled);
    (declined.only_loop != nullptr ? record.declined_loops : record.declined) |= 1U << declined.tier;
}

}  // namespace vmkit::compiler
