#pragma once

#include <span>
#include <string_view>

#include <vmkit/heap/basic_collector.hpp>

namespace vmkit::heap {

/// Keeps the statistics of a heap's collections, and writes -Xlog:gc.
class journal {
public:
    journal(const context& heap, collection_kinds kinds, std::span<const pool> pools);

    collection_record record(const cycle& finished, std::span<const pool> before, std::span<const pool> after);
    heap_statistics statistics(std::span<const pool> now);
    void reset_peak(std::string_view pool_name, std::span<const pool> now);
    void set_logged(bool is_logged) { statistics_.is_logged = is_logged; }

private:
    void observe(std::span<const pool> pools);
    std::vector<memory_usage> usages() const;
    void log(const cycle& finished, std::size_t used_before, clock::duration pause) const;

    const context& context_;
    heap_statistics statistics_;
};

/// Writes a line about a collection to the standard output, in the form of HotSpot's log, so that its tools read it.
void log_line(const context& heap, const cycle& current, std::string_view tags, std::string_view text);

}  // namespace vmkit::heap
