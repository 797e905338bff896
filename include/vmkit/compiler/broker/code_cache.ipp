#pragma once

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <vector>

#include <vmkit/compiler/broker/code_cache.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::compiler {

VMKIT_DECL code_cache::code_cache(std::size_t size, bool writes_perf_map)
    : memory_{align_up(size == 0 ? default_size : std::min(size, greatest_size), page_size)} {
    free_.give(memory_.executable());

    if (!writes_perf_map) return;
    perf_map_owner_ = ::getpid();
    const std::string path = formatted("/tmp/perf-{}.map", perf_map_owner_);
    ::unlink(path.c_str());  // With "x" below, a link that someone has left there is never followed.
    perf_map_ = std::fopen(path.c_str(), "wxe");
    if (perf_map_ == nullptr) throw startup_error{formatted("Could not create {}: {}", path, std::strerror(errno))};
}

VMKIT_DECL code_cache::~code_cache() {
    if (perf_map_ != nullptr) std::fclose(perf_map_);
}

VMKIT_DECL std::optional<address_range> code_cache::install(std::span<const std::uint8_t> bytes,
                                                            std::span<const std::uint32_t> relocations) {
    constexpr std::size_t entry_alignment = 32;
    const std::optional<address_range> room = free_.take(align_up(bytes.size(), entry_alignment));
    if (!room) return std::nullopt;
    used_.add(room->size());
    std::vector<std::uint8_t> relocated(bytes.begin(), bytes.end());
    for (const std::uint32_t offset : relocations) {
        std::uint32_t operand = 0;
        std::memcpy(&operand, &relocated[offset], sizeof(operand));
        operand += static_cast<std::uint32_t>(room->begin);
        std::memcpy(&relocated[offset], &operand, sizeof(operand));
    }
    memory_.write(room->begin, relocated);
    return room;
}

VMKIT_DECL void code_cache::release(address_range code) {
    if (writes_perf_map()) return;
    used_.subtract(code.size());
    free_.give(code);
}

VMKIT_DECL void code_cache::add_to_perf_map(address_range code, std::string_view name) {
    if (perf_map_ == nullptr || ::getpid() != perf_map_owner_) return;
    std::string line{name};
    std::ranges::replace(line, '\n', ' ');
    std::fprintf(perf_map_, "%zx %zx %s\n", code.begin, code.size(), line.c_str());
    std::fflush(perf_map_);
}

}  // namespace vmkit::compiler
