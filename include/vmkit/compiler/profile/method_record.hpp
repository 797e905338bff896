#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

#include <vmkit/code/body.hpp>
#include <vmkit/runtime/classes/class_owner.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/frames/site_kinds.hpp>

namespace vmkit::compiler {

class profile_cells;

/// A speculation that optimised code made at an instruction, and whose guard failed.
struct failed_speculation {
    std::uint32_t offset;
    deopt_reason reason;
    std::chrono::steady_clock::time_point when;
    const failed_speculation* older;
};

/// What the compilers remember of a translated method. It lies in the metadata of its class, in the low window.
struct method_record {
    /// Counting code leaves at a call once `countdown` is negative, and at a loop once it is this far below zero. So
    /// only a loop that goes on for that long within one call gets code for on-stack replacement (OSR).
    static constexpr std::int32_t osr_iterations = 8192;

    /// Null if there is none yet.
    static method_record* find(const method& recorded) {
        return recorded.body != nullptr ? recorded.body->record.load(std::memory_order_acquire) : nullptr;
    }

    /// Makes it on first need. Throws `metaspace_exhausted`.
    static method_record& of(const method& recorded) {
        method_record* existing = find(recorded);
        if (existing != nullptr) return *existing;
        method_record& made = recorded.holder->owner->arena().make<method_record>();
        return recorded.body->record.compare_exchange_strong(existing, &made) ? made : *existing;
    }

    std::atomic<profile_cells*> cells{nullptr};
    std::atomic<const failed_speculation*> failures{nullptr};
    /// As `method::countdown`, for counting code.
    std::atomic<std::int32_t> countdown{0};
    std::atomic<std::uint32_t> optimized_size{0};
    /// Its calls since the tiering policy first refused to promote it. It stops at the largest value.
    std::atomic<std::uint32_t> calls_since_refusal{0};

    /// How often it has asked again while a request for it was queued.
    std::atomic<std::uint16_t> heat{0};
    /// A background compiler has a request for it, queued or in hand.
    std::atomic<bool> is_requested{false};
    /// Of its newest counting code; -1 before any.
    std::atomic<std::int8_t> counting_tier{-1};
    /// A bit for each tier that is not to be asked again: at all, or for OSR.
    std::atomic<std::uint8_t> declined{0};
    std::atomic<std::uint8_t> declined_osr{0};
    /// How often its code, and its OSR code, has been invalidated. These four stop at 255.
    std::atomic<std::uint8_t> rounds{0};
    std::atomic<std::uint8_t> osr_rounds{0};
    /// Those of `rounds` in which a speculation on a path failed, and one on a class or a field's value.
    std::atomic<std::uint8_t> wrong_paths{0};
    std::atomic<std::uint8_t> wrong_values{0};
    /// How many more times counting code looks for the loop that was just compiled, before it asks for another.
    std::atomic<std::uint8_t> loop_searches{0};
};

}  // namespace vmkit::compiler
