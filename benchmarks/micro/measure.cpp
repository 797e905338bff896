// Catch2's main, since the prebuilt one has no benchmarking, with a reporter that divides by the size of a batch.

#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_DEFAULT_REPORTER "per-operation"
#define CATCH_CONFIG_NO_POSIX_SIGNALS  // Its handlers would replace a VM's.
#include "measure.hpp"

#include <catch2/catch.hpp>

#include <iomanip>

namespace micro {

void measure(const std::string& name, int count, const batch& run, const preparation& prepare) {
    // Catch2 passes a benchmark that throws, so those that end well are counted.
    long started = 0;
    long right = 0;
    BENCHMARK_ADVANCED(name + " x" + std::to_string(count))(Catch::Benchmark::Chronometer meter) {
        started += meter.runs();
        if (prepare) prepare(meter.runs() * count);
        meter.measure([&] { right += run(count) == count; });
    };
    CAPTURE(name);
    REQUIRE(right == started);
}

/// A line for each benchmark: the mean time of one operation, and its confidence interval.
struct per_operation_reporter : Catch::CompactReporter {
    using CompactReporter::CompactReporter;

    static std::string getDescription() { return "Reports nanoseconds per operation"; }

    void benchmarkEnded(const Catch::BenchmarkStats<>& stats) override {
        const std::string& name = stats.info.name;
        const std::size_t suffix = name.rfind(" x");
        const double count = std::stod(name.substr(suffix + 2));
        stream << std::fixed << std::setprecision(3) << std::setw(12) << stats.mean.point.count() / count << " ns  ["
               << stats.mean.lower_bound.count() / count << ", " << stats.mean.upper_bound.count() / count << "]\t"
               << currentTestCaseInfo->name << '\t' << name.substr(0, suffix) << '\n'
               << std::flush;
    }

    void benchmarkFailed(const std::string& error) override { stream << error << '\n'; }
};

CATCH_REGISTER_REPORTER("per-operation", per_operation_reporter)

}  // namespace micro
