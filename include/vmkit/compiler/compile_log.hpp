#pragma once

#include <atomic>
#include <chrono>
#include <string>
#include <string_view>

#include <vmkit/compiler/code_table.hpp>
#include <vmkit/compiler/compile_rules.hpp>

namespace vmkit::compiler {

/// What the compilers tell the user: -XX:+PrintCompilation, the perf map and warnings. Any thread may use it.
class compile_log {
public:
    compile_log(const runtime& vm, const std::vector<tier>& tiers, code_cache& cache)
        : vm_{vm}, tiers_{tiers}, cache_{cache} {}

    void note_installed(const compiled_method& installed, std::chrono::nanoseconds time);
    /// `event` is "given up", "declined" or the like.
    void note(const code_identity& subject, std::string_view event, std::string_view reason) const;
    /// Only the first time.
    void warn_that_cache_is_full();

private:
    /// As "java.lang.String::hashCode @ 12 [baseline, counting]", where the number is a loop's bytecode index.
    std::string describe(const code_identity& subject) const;
    void print(const code_identity& subject, std::string_view details) const;

    const runtime& vm_;
    const std::vector<tier>& tiers_;
    code_cache& cache_;
    std::atomic<bool> has_warned_{false};
};

}  // namespace vmkit::compiler
