#pragma once

#include <algorithm>
#include <cstring>

#include <vmkit/runtime/classes/metaspace.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/startup_error.hpp>

/// Null unless the process has LeakSanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] void __lsan_register_root_region(const void* begin, std::size_t size);

namespace vmkit {

namespace classes {

constexpr std::size_t default_metaspace_threshold = 21 * mebibyte;

inline mapping reserve_metaspace() {
    try {
        mapping reserved = mapping::low(metaspace::reservation);
        // Huge pages would make a small program pay for megabytes that it never uses.
        advise_huge_pages(reserved.range(), false);
        // Metadata points to blocks of the C++ heap, which would otherwise be reported as leaks.
        if (&__lsan_register_root_region != nullptr) {
            __lsan_register_root_region(pointer_at<void>(reserved.range().begin), reserved.range().size());
        }
        return reserved;
    } catch (const std::bad_alloc&) {
        throw startup_error{"Could not reserve 640 MiB of address space for class metadata"};
    }
}

inline void fill_with_zeros(address begin, address end) {
    if (begin < end) std::memset(pointer_at<void>(begin), 0, end - begin);
}

}  // namespace classes

VMKIT_DECL metaspace::metaspace(std::size_t cap, std::size_t threshold)
    : memory_{classes::reserve_metaspace()},
      cap_{cap != 0 ? std::min(cap, reservation) : reservation},
      least_threshold_{threshold != 0 ? threshold : classes::default_metaspace_threshold} {
    free_.give(memory_.range());
    adapt_threshold();
}

VMKIT_DECL address_range metaspace::allocate(std::size_t size) {
    size = align_up(size, granule);
    const std::lock_guard lock{mutex_};
    const std::optional<address_range> chunk = size <= cap_ - counted() ? free_.take(size) : std::nullopt;
    if (!chunk) throw metaspace_exhausted{};
    used_.add(size);
    counted_ += size;
    return *chunk;
}

VMKIT_DECL void metaspace::release(address_range chunk) {
    const std::lock_guard lock{mutex_};
    used_.subtract(chunk.size());
    counted_ -= chunk.size();
    const address_range merged = free_.give(chunk);

    // The pages that the chunk touches and that are now wholly free read as zero once released. The rest is cleared.
    const address_range pages{std::max(align_down(chunk.begin, page_size), align_up(merged.begin, page_size)),
                              std::min(align_up(chunk.end, page_size), align_down(merged.end, page_size))};
    if (pages.begin >= pages.end) return classes::fill_with_zeros(chunk.begin, chunk.end);
    release_pages(pages);
    classes::fill_with_zeros(chunk.begin, pages.begin);
    classes::fill_with_zeros(pages.end, chunk.end);
}

VMKIT_DECL void metaspace::adapt_threshold() {
    // A quarter of what is left stays for the metadata that is allocated where no collection can run.
    const auto short_of = [](std::size_t limit, std::size_t live) { return live + (limit - live) / 4 * 3; };
    const std::size_t live = used();
    threshold_ = std::min(std::max(least_threshold_, live + live / 3 * 2), short_of(reservation, live));
    counted_threshold_ = short_of(cap_, counted());
}

}  // namespace vmkit
