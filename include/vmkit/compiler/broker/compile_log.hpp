#pragma once

#include <atomic>
#include <chrono>
#include <string_view>

#include <vmkit/compiler/broker/code_table.hpp>
#include <vmkit/compiler/compile_rules.hpp>

namespace vmkit::compiler {

/// What the compilers tell the user: events, the perf map and warnings. Any running thread may use it.
class compile_log {
public:
    using time_point = std::chrono::steady_clock::time_point;

    compile_log(const runtime& vm, const std::vector<tier>& tiers, code_cache& cache)
        : vm_{vm}, tiers_{tiers}, cache_{cache} {}

    void note_queued(const code_identity& wanted) const;

    // The ways in which a compilation ends.
    void note_installed(const compiled_method& installed, time_point started);
    void note_retried(const code_identity& wanted, std::string_view reason, time_point started) const;
    void note_declined(const code_identity& wanted, std::string_view reason, time_point started) const;
    void note_discarded(const code_identity& made, std::string_view reason, time_point started) const;

    void note_entered(const code_identity& entered, code::code_pointer loop) const;
    void note_invalidated(const code_identity& invalidated, std::string_view reason) const;
    /// Only the first time.
    void warn_that_cache_is_full();

private:
    const runtime& vm_;
    const std::vector<tier>& tiers_;
    code_cache& cache_;
    std::atomic<bool> has_warned_{false};
};

}  // namespace vmkit::compiler
