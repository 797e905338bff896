#pragma once

#include <algorithm>
#include <chrono>
#include <new>

#include <vmkit/compiler/broker/mixed_engine.hpp>
#include <vmkit/compiler/profile/method_record.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/float_mode.hpp>

namespace vmkit::compiler {

VMKIT_DECL void mixed_engine::compile(thread& self, workbench& bench, const compile_request& request) noexcept {
    method& hot = *request.wanted;
    const compiled_method* const best = code_table::best_for(hot, request.loop);
    if (table_.is_full() || (best != nullptr && best->tier >= request.tier && !request.replaces)) return;

    const backend_traits& traits = rules_.tiers[request.tier].traits;
    code_identity wanted{.compiled = &hot,
                         .osr_loop = traits.enters_every_loop ? nullptr : request.loop,
                         .tier = static_cast<std::int8_t>(request.tier),
                         .counts = traits.can_count && next_tier(hot, nullptr, request.tier),
                         .speculates = traits.speculates};
    if (const compiled_method* const outdated = code_table::current_like(wanted)) {
        wanted.generation = static_cast<std::uint8_t>(std::min(outdated->generation + 1, 255));
    }

    const auto start = std::chrono::steady_clock::now();
    try {
        compile_with_falling_effort(self, bench, wanted);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the method runs as it did, and asks again.
    }
    bench.arena.reset();
    nanoseconds_compiling_ += std::chrono::nanoseconds{std::chrono::steady_clock::now() - start}.count();

    // If the code has no entry at the loop, asking again would only give the same.
    const compiled_method* const made = code_table::current_like(wanted);
    if (made != nullptr && made->entry_for(request.loop) == 0) {
        method_record::find(hot)->declined_osr |= 1U << request.tier;
    }
}

VMKIT_DECL void mixed_engine::compile_with_falling_effort(thread& self, workbench& bench, const code_identity& wanted) {
    if (!bench.compiler) bench.compiler = rules_.tiers[wanted.tier].make_backend(environment_);
    for (const effort level : {effort::full, effort::without_escape_analysis, effort::little_inlining}) {
        const auto start = std::chrono::steady_clock::now();
        try {
            return attempt(self, bench, wanted, level);
        } catch (const abandoned& failure) {
            if (!failure.may_retry || level == effort::little_inlining) {
                decline(wanted);
                return log_.note_declined(wanted, failure.what(), start);
            }
            log_.note_retried(wanted, failure.what(), start);
        }
        bench.arena.reset();
    }
}

VMKIT_DECL void mixed_engine::attempt(thread& self, workbench& bench, const code_identity& wanted, effort level) {
    const auto start = std::chrono::steady_clock::now();
    const method& root = *wanted.compiled;
    const method_record& record = *method_record::find(root);
    embedded_state embedded = wanted.speculates ? embedded_state{*optimized_, root} : embedded_state{};
    compilation job{environment_, self,     root,          wanted.osr_loop,    level,
                    bench.arena,  embedded, wanted.counts, record.wrong_paths, record.wrong_values};

    const float_mode::java_scope arithmetic;  // Constants are folded with the processor's own instructions.
    std::optional<machine_code> made;
    if (rules_.tiers[wanted.tier].traits.is_quick) {
        made = bench.compiler->compile(job);
    } else {
        const safe_scope safe{self};
        made = bench.compiler->compile(job);
    }
    if (!made) {
        decline(wanted);
        return log_.note_declined(wanted, "the backend does not compile it", start);
    }

    compiled_method* const placed = table_.place(wanted, std::move(*made));
    if (placed == nullptr) {
        log_.note_discarded(wanted, "it does not fit in the code cache", start);
        return log_.warn_that_cache_is_full();
    }
    if (!install(*placed, embedded)) {
        table_.release(*placed);
        log_.note_discarded(wanted, "an assumption broke while it was compiled", start);
        return step_down(wanted);
    }
    start_counting(*placed);
    log_.note_installed(*placed, start);
}

VMKIT_DECL void mixed_engine::note_queued(const compile_request& request) {
    log_.note_queued({request.wanted, request.loop, static_cast<std::int8_t>(request.tier)});
}

VMKIT_DECL bool mixed_engine::install(compiled_method& placed, embedded_state& embedded) {
    constexpr std::uint32_t failures_borne = 5;
    const std::uint32_t exits = placed.speculates ? failures_borne : rules_.exits_before_recompiling(placed.generation);
    placed.exits_left = static_cast<std::int32_t>(exits);

    std::vector<compiled_method*> replaced;
    const auto publish = [&] { replaced = table_.publish(placed); };
    if (!placed.speculates) {
        publish();
    } else if (!optimized_->install(placed, placed.code, embedded, publish)) {
        return false;
    }
    for (const compiled_method* const each : replaced) {
        if (each->speculates) optimized_->retire(each->code.begin);
    }
    return true;
}

}  // namespace vmkit::compiler
