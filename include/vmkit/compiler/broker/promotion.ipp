#pragma once

#include <algorithm>
#include <limits>
#include <new>

#include <vmkit/compiler/broker/mixed_engine.hpp>
#include <vmkit/compiler/profile/method_record.hpp>

namespace vmkit::compiler {

namespace promotion {

// Countdowns after which a method is looked at again.

/// It has asked for code. Each time that it asks again, it moves up the queue.
constexpr std::int32_t while_waiting = 128 * call_weight;
/// Nothing can be done for it, at least for now.
constexpr std::int32_t while_resting = 4096 * call_weight;

/// Counting code leaves at the next call, or at a loop after this many iterations.
constexpr std::int32_t iterations_or_a_call(std::int32_t iterations) {
    return iterations - method_record::osr_iterations;
}

inline void count_refusal(method_record& record, std::int32_t until_next_time) {
    const std::uint32_t before = record.calls_since_refusal;
    const auto calls = static_cast<std::uint32_t>(until_next_time / call_weight);
    record.calls_since_refusal = before + std::min(calls, std::numeric_limits<std::uint32_t>::max() - before);
}

}  // namespace promotion

VMKIT_DECL std::int32_t mixed_engine::countdown_for(int next) const {
    const std::uint32_t calls = rules_.tiers[next].calls_before_compiling;
    if (calls == never_hot) return std::numeric_limits<std::int32_t>::max();
    return calls == 0 ? -1 : static_cast<std::int32_t>(calls) * call_weight;
}

VMKIT_DECL std::optional<int> mixed_engine::next_tier(const method& hot, code::code_pointer loop, int from) const {
    const method_record* const record = method_record::find(hot);
    const unsigned declined = record == nullptr ? 0 : record->declined | (loop != nullptr ? +record->declined_osr : 0);
    for (int level = from + 1; level < static_cast<int>(rules_.tiers.size()); ++level) {
        if ((declined >> level & 1) == 0 && rules_.tiers[level].calls_before_compiling != never_hot) return level;
    }
    return std::nullopt;
}

VMKIT_DECL void mixed_engine::note_hot(thread& self, method& hot) {
    const compiled_method* const current = code_table::best_for(hot, nullptr);
    if (current == nullptr) {
        if (hot.countdown.load(std::memory_order_relaxed) < 0) promote(self, hot, nullptr, interpreted);
        return;
    }
    hot.countdown.store(std::max(hot.countdown.load(std::memory_order_relaxed), 0), std::memory_order_relaxed);
    if (current->counts && method_record::find(hot)->countdown < 0) promote(self, hot, nullptr, current->tier);
}

VMKIT_DECL address mixed_engine::note_hot_loop(thread& self, method& hot, code::code_pointer loop) {
    if (code_table::best_for(hot, loop) == nullptr) promote(self, hot, loop, interpreted);
    const compiled_method* const best = code_table::best_for(hot, loop);
    if (best == nullptr) return 0;
    // From zero, the next iteration of any interpreted loop comes to look for machine code.
    hot.countdown.store(0, std::memory_order_relaxed);
    log_.note_entered(*best, loop);
    return best->entry_for(loop);
}

VMKIT_DECL bool mixed_engine::note_counted_loop(thread& self, method& hot, code::code_pointer loop) {
    method_record* const record = method_record::find(hot);
    if (record == nullptr || record->countdown >= -method_record::osr_iterations) return false;
    const int from = record->counting_tier;
    const auto has_better_code = [&] {
        const compiled_method* const best = code_table::best_for(hot, loop);
        return best != nullptr && (!best->counts || best->tier > from);
    };

    constexpr std::int32_t iterations_between_searches = 61;  // A prime does not fall into step with nested loops.
    record->countdown = promotion::iterations_or_a_call(iterations_between_searches);
    if (!has_better_code()) {
        if (const std::uint8_t searches = record->loop_searches; searches > 0) {
            record->loop_searches = searches - 1;
        } else if (from != interpreted) {
            promote(self, hot, loop, from);
        }
        if (!has_better_code()) return false;
    }
    hot.countdown.store(0, std::memory_order_relaxed);
    return true;
}

VMKIT_DECL bool mixed_engine::policy_promotes(const compile_request& request) {
    const method_record& record = *method_record::find(*request.wanted);
    if (rules_.promotes == nullptr || request.replaces || record.is_requested) return true;
    const std::uint64_t threshold = rules_.tiers[request.tier].calls_before_compiling;
    return rules_.promotes({.method = summary_of(*request.wanted),
                            .tier = static_cast<unsigned>(request.tier),
                            .is_osr = request.loop != nullptr,
                            .calls = threshold + record.calls_since_refusal,
                            .queue_length = broker_.queue_length(request.tier)});
}

VMKIT_DECL void mixed_engine::promote(thread& self, method& hot, code::code_pointer loop, int from) {
    // Gives the count that it has set.
    const auto look_again_after = [&](std::int32_t count) {
        if (from == interpreted) {
            hot.countdown.store(count, std::memory_order_relaxed);
        } else if (loop == nullptr) {
            method_record::find(hot)->countdown = count;
        } else {
            // A loop leaves the method due, so that its next call is heard of.
            count = std::min(count, method_record::osr_iterations - 1);
            method_record::find(hot)->countdown = promotion::iterations_or_a_call(count);
        }
        return count;
    };
    look_again_after(promotion::while_resting);
    if (table_.is_full() || is_excluded(vm_, hot)) return;

    compile_request request{&hot, loop};
    if (const std::optional<int> next = next_tier(hot, loop, from)) {
        request.tier = *next;
    } else if (from != interpreted && !next_tier(hot, nullptr, from) && next_tier(hot, nullptr, from - 1) == from) {
        // It stays in this tier, so its code has no more reason to count.
        request.tier = from;
        request.replaces = true;
    } else {
        return;
    }

    try {
        method_record::of(hot);
    } catch (const std::bad_alloc&) {
        return;
    }
    if (!policy_promotes(request)) {
        promotion::count_refusal(*method_record::find(hot), look_again_after(countdown_for(request.tier)));
        return;
    }
    look_again_after(promotion::while_waiting);
    broker_.submit(self, request, rules_.waits);
}

VMKIT_DECL void mixed_engine::start_counting(const compiled_method& installed) const {
    method& compiled = *installed.compiled;
    method_record& record = *method_record::find(compiled);
    // Interpreted loops look for the new code at once. If it is not for them, they earn their own as a new method
    // would.
    const bool has_loops = installed.osr_loop != nullptr || !installed.loops.empty();
    compiled.countdown.store(has_loops ? 0 : std::max(first_countdown, 0), std::memory_order_relaxed);
    if (installed.osr_loop != nullptr) record.loop_searches = std::numeric_limits<std::uint8_t>::max();
    if (installed.counts && record.counting_tier.exchange(installed.tier) != installed.tier) {
        record.calls_since_refusal = 0;
        if (const std::optional<int> next = next_tier(compiled, nullptr, installed.tier)) {
            record.countdown = countdown_for(*next);
        }
    }
}

}  // namespace vmkit::compiler
