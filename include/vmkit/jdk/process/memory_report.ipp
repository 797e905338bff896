#pragma once

#include <algorithm>

#include <vmkit/jdk/process/memory_report.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::jdk {

namespace memory_report {

/// Pools peak at different times, so the peak is an upper bound.
inline gauge_reading committed_heap(const heap_interface& heap) {
    const heap_statistics statistics = heap.statistics();
    std::size_t peaks = 0;
    for (const pool_statistics& pool : statistics.pools) peaks += std::max(pool.peak.committed, pool.now.committed);
    return {statistics.total.committed, std::max(peaks, statistics.total.committed)};
}

inline std::string line(std::string_view part, std::string_view measure, gauge_reading bytes) {
    const auto kibibytes = [](std::size_t size) { return align_up(size, kibibyte) / kibibyte; };
    return formatted("- {} ({}={}KB, peak={}KB)\n", part, measure, kibibytes(bytes.now), kibibytes(bytes.peak));
}

}  // namespace memory_report

VMKIT_DECL void print_memory_report(const runtime& vm) {
    if (!vm.settings.print_nmt_statistics) return;
    if (!vm.settings.native_memory_tracking) {
        return print_to(stderr, vm.settings.hooks,
                        "vmkit warning: -XX:+PrintNMTStatistics needs -XX:NativeMemoryTracking=summary\n");
    }
    using memory_report::line;
    const compiler_memory compilers = vm.code->memory();
    print_to(
        stdout, vm.settings.hooks,
        formatted("\nNative Memory Tracking:\n\n{}{}{}{}{}",
                  line("Java Heap", "committed", memory_report::committed_heap(*vm.heap)),
                  line("Metaspace", "used", vm.classes->space().usage_and_peak()), line("Code", "used", compilers.code),
                  line("Java Stacks", "reserved", vm.threads->java_stack_memory.read()),
                  line("Compiler Arenas", "committed", compilers.arenas)));
}

}  // namespace vmkit::jdk
