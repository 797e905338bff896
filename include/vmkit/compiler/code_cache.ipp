#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <vmkit/compiler/code_cache.hpp>
#include <vmkit/support/concat.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::compiler {

VMKIT_DECL code_cache::code_cache(std::size_t size, bool writes_perf_map) {
    size = align_up(size == 0 ? default_size : std::min(size, greatest_size), page_size);
    void* const code = ::mmap(nullptr, size, PROT_READ, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE | MAP_32BIT, -1, 0);
    // An old size of zero asks for a second mapping of the same pages.
    void* const view = code == MAP_FAILED ? code : ::mremap(code, 0, size, MREMAP_MAYMOVE);
    if (view == MAP_FAILED || ::mprotect(view, size, PROT_READ | PROT_WRITE) != 0 ||
        ::mprotect(code, size, PROT_READ | PROT_EXEC) != 0) {
        throw startup_error{
            concat("Could not map ", size / kibibyte, " KiB for the code cache: ", std::strerror(errno))};
    }
    executable_ = {address_of(code), address_of(code) + size};
    writable_ = address_of(view);
    free_.give(executable_);

    if (!writes_perf_map) return;
    const std::string path = concat("/tmp/perf-", ::getpid(), ".map");
    ::unlink(path.c_str());  // With "x" below, a link that someone has left there is never followed.
    perf_map_ = std::fopen(path.c_str(), "wxe");
    if (perf_map_ == nullptr) throw startup_error{concat("Could not create ", path, ": ", std::strerror(errno))};
}

VMKIT_DECL code_cache::~code_cache() {
    if (perf_map_ != nullptr) std::fclose(perf_map_);
    ::munmap(pointer_at<void>(writable_), executable_.size());
    ::munmap(pointer_at<void>(executable_.begin), executable_.size());
}

VMKIT_DECL std::optional<address_range> code_cache::install(std::span<const std::uint8_t> bytes,
                                                            std::span<const std::uint32_t> relocations) {
    constexpr std::size_t entry_alignment = 32;
    const std::optional<address_range> room = free_.take(align_up(bytes.size(), entry_alignment));
    if (!room) return std::nullopt;
    used_.add(room->size());
    auto* const written = pointer_at<std::uint8_t>(writable_ + (room->begin - executable_.begin));
    std::memcpy(written, bytes.data(), bytes.size());
    for (const std::uint32_t offset : relocations) {
        std::uint32_t operand = 0;
        std::memcpy(&operand, written + offset, sizeof(operand));
        operand += static_cast<std::uint32_t>(room->begin);
        std::memcpy(written + offset, &operand, sizeof(operand));
    }

    // A page counts as resident once for each mapping that has touched it. The contents stay.
    recently_written_ += std::max(bytes.size(), page_size / 8);
    if (recently_written_ > 128 * kibibyte) {
        ::madvise(pointer_at<void>(writable_), executable_.size(), MADV_DONTNEED);
        recently_written_ = 0;
    }
    return room;
}

VMKIT_DECL void code_cache::release(address_range code) {
    used_.subtract(code.size());
    free_.give(code);
}

VMKIT_DECL void code_cache::add_to_perf_map(address_range code, std::string_view name) {
    if (perf_map_ == nullptr) return;
    std::string line{name};
    std::ranges::replace(line, '\n', ' ');
    std::fprintf(perf_map_, "%zx %zx %s\n", code.begin, code.size(), line.c_str());
    std::fflush(perf_map_);
}

}  // namespace vmkit::compiler
