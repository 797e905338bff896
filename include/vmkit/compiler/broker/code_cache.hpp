#pragma once

#include <sys/types.h>

#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <string_view>

#include <vmkit/compiler/broker/code_memory.hpp>
#include <vmkit/support/free_ranges.hpp>
#include <vmkit/support/gauge.hpp>

namespace vmkit::compiler {

/// The memory that machine code runs in, in the low window. One thread uses it at a time.
class code_cache {
public:
    static constexpr std::size_t default_size = 240 * mebibyte;
    /// What the metaspace leaves of the room that the low window is sure to have.
    static constexpr std::size_t greatest_size = 320 * mebibyte;

    /// A `size` of 0 is the default. With `writes_perf_map`, `perf` can name what is installed. Throws startup_error.
    code_cache(std::size_t size, bool writes_perf_map);
    code_cache(const code_cache&) = delete;
    code_cache& operator=(const code_cache&) = delete;
    ~code_cache();

    /// Nothing if the cache is full. `relocations` are as in `machine_code`.
    std::optional<address_range> install(std::span<const std::uint8_t> bytes,
                                         std::span<const std::uint32_t> relocations = {});
    /// No thread may run the code again. A perf map has one name for an address, so with one the room is not reused.
    void release(address_range code);
    /// Any thread may ask.
    gauge_reading usage() const { return used_.read(); }

    bool writes_perf_map() const { return perf_map_ != nullptr; }
    void add_to_perf_map(address_range code, std::string_view name);

private:
    code_memory memory_;
    free_ranges free_;
    gauge used_;
    std::FILE* perf_map_ = nullptr;
    /// A forked child writes nothing into its parent's map.
    pid_t perf_map_owner_ = 0;
};

}  // namespace vmkit::compiler
