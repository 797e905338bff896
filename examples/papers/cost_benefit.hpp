#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include <vmkit/tiering/mixed.hpp>

namespace papers {

/// Compiles a method when the time that this should save is more than the time that it takes. After Arnold, Fink,
/// Grove, Hind and Sweeney, "Adaptive optimization in the Jalapeño JVM", OOPSLA 2000.
struct cost_benefit : vmkit::tiering::mixed<> {
    static std::string name() { return "papers::cost_benefit"; }

    /// No threshold, but the period at which the model looks at a method. It also gives the profile time to fill.
    static std::uint32_t calls_before_compiling(unsigned tier) { return tier == 0 ? 50 : 2000; }

    static bool promotes(const vmkit::tiering::hot_method& hot) {
        const unsigned next = std::min<unsigned>(hot.tier + 1, levels.size() - 1);
        const level& current = levels[next - 1];
        const level& better = levels[next];
        const auto size = static_cast<double>(hot.method.bytecode_size);

        // The paper's forecast: a method will run for as long again as it has run so far.
        const double future_work = static_cast<double>(hot.calls) * (call_overhead + std::min(size, longest_path));
        const double benefit = future_work * (current.to_run_a_byte - better.to_run_a_byte);

        // Time is dearer while other methods wait for the same compiler.
        const double price_of_time = 1 + static_cast<double>(hot.queue_length);
        const double cost = price_of_time * (better.to_start_compiling + size * better.to_compile_a_byte);
        return benefit > cost;
    }

private:
    /// What the paper measures ahead of time for each compiler. Times are in nanoseconds, and bytes are of bytecode.
    struct level {
        double to_run_a_byte;
        double to_start_compiling;
        double to_compile_a_byte;
    };

    /// Round estimates for the interpreter, `jit::baseline` while it counts, and `jit::optimizing`.
    static constexpr std::array<level, 3> levels{{{1.5, 0, 0}, {0.5, 3'000, 300}, {0.1, 40'000, 4'000}}};

    /// The work of one call, in bytes. A call of a large method runs only a part of it.
    static constexpr double call_overhead = 15;
    static constexpr double longest_path = 100;
};

}  // namespace papers
