#pragma once

#include <span>
#include <string_view>

#include <vmkit/heap/basic_collector.hpp>

namespace vmkit::heap {

/// Keeps the statistics of a heap's collections, and writes -Xlog:gc.
class journal {
public:
    journal(const context& heap, collection_kinds kinds, std::span<const pool> pools);

    void record(const cycle& finished, std::span<const pool> before, std::span<const pool> after);
    heap_statistics statistics(std::span<const pool> now);

private:
    void observe(std::span<const pool> pools);

    const context& context_;
    heap_statistics statistics_;
};

/// Writes a line about a collection to the standard output, in the form of HotSpot's log, so that its tools read it.
void log_line(const context& heap, const cycle& current, std::string_view tags, std::string_view text);

}  // namespace vmkit::heap
