#pragma once

#include <span>
#include <string_view>

#include <vmkit/heap/basic_collector.hpp>

namespace vmkit::heap {

/// Keeps the statistics of a heap's collections for management and observers.
class gc_log {
public:
    gc_log(const context& heap, collection_kinds kinds, std::span<const pool> pools);

    collection_record record(const cycle& finished, std::span<const pool> before, std::span<const pool> after);
    heap_statistics statistics(std::span<const pool> now);
    void reset_peak(std::string_view pool_name, std::span<const pool> now);

private:
    void observe(std::span<const pool> pools);
    std::vector<memory_usage> usages() const;

    const context& context_;
    heap_statistics statistics_;
};

}  // namespace vmkit::heap
