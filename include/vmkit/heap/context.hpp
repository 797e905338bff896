#pragma once

#include <vmkit/runtime/objects/allocation_sites.hpp>
#include <vmkit/runtime/options.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/support/mapping.hpp>

namespace vmkit::heap {

/// What a collector is built from: the options, the heap's limits, and its address space. It outlives the collector.
class context {
public:
    static constexpr unsigned most_threads = 8;

    /// Throws startup_error if the sizes in `chosen` are impossible. `addressable` is the layout's.
    context(const options& chosen, address_range addressable);

    const options& settings() const { return settings_; }
    std::chrono::steady_clock::time_point started() const { return started_; }
    /// -Xmx, or a share of the machine's or the container's memory. A multiple of the page size.
    std::size_t limit() const { return limit_; }
    /// -Xms or -XX:InitialRAMPercentage, or 0. The heap need not be collected before it holds this much.
    std::size_t initial_size() const { return initial_size_; }

    /// How many threads may work on a collection.
    unsigned threads() const;

    /// Maps the one range in which all objects will lie: `wanted` bytes, or as many as the layout can address and
    /// `ulimit` can spare. Throws heap_does_not_fit if even `least` are not to be had. The range starts at a multiple
    /// of `huge_page_size`.
    address_range reserve(std::size_t least, std::size_t wanted);
    address_range reserve(std::size_t size) { return reserve(size, size); }
    address_range reserved() const { return reserved_; }

    /// Empty unless the collector asks for an `allocation_origin`.
    allocation_sites sites;

private:
    options settings_;
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    address_range addressable_;
    std::size_t limit_;
    std::size_t initial_size_;
    mutable unsigned processors_;
    mapping memory_;
    address_range reserved_;
};

/// The option to blame when a heap does not fit.
std::string_view option_to_lower(const options& settings, address_range addressable);

constexpr std::size_t huge_page_size = 2 * mebibyte;

/// Asks for huge pages in `range`. They save page faults and TLB misses, but memory then grows in steps of their size.
void prefer_huge_pages(address_range range);

}  // namespace vmkit::heap
