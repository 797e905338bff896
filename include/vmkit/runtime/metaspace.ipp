#pragma once

#include <algorithm>
#include <cstring>
#include <iterator>

#include <vmkit/runtime/metaspace.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit {

namespace classes {

constexpr std::size_t default_metaspace_threshold = 21 * mebibyte;

inline mapping reserve_metaspace() {
    try {
        mapping reserved{metaspace::reservation, MAP_32BIT};
        // Huge pages would make a small program pay for megabytes that it never uses.
        ::madvise(pointer_at<void>(reserved.range().begin), metaspace::reservation, MADV_NOHUGEPAGE);
        return reserved;
    } catch (const std::bad_alloc&) {
        throw startup_error{"Could not reserve 640 MiB of address space below 2 GiB for class metadata"};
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
    add_free(memory_.range());
    adapt_threshold();
}

VMKIT_DECL address_range metaspace::allocate(std::size_t size) {
    size = align_up(size, granule);
    const std::lock_guard lock{mutex_};
    const auto best_fit = free_by_size_.lower_bound({size, 0});
    if (size > cap_ - used() || best_fit == free_by_size_.end()) throw metaspace_exhausted{};
    const address_range found{best_fit->second, best_fit->second + best_fit->first};
    remove_free(found);
    if (found.size() > size) add_free({found.begin + size, found.end});
    used_ += size;
    return {found.begin, found.begin + size};
}

VMKIT_DECL void metaspace::release(address_range chunk) {
    const std::lock_guard lock{mutex_};
    used_ -= chunk.size();
    address_range merged = chunk;
    if (const auto above = free_by_address_.find(chunk.end); above != free_by_address_.end()) {
        merged.end = above->second;
        remove_free({chunk.end, merged.end});
    }
    if (const auto above = free_by_address_.lower_bound(chunk.begin);
        above != free_by_address_.begin() && std::prev(above)->second == chunk.begin) {
        merged.begin = std::prev(above)->first;
        remove_free({merged.begin, chunk.begin});
    }
    add_free(merged);

    // The pages that the chunk touches and that are now wholly free read as zero once released. The rest is cleared.
    const address_range pages{std::max(align_down(chunk.begin, page_size), align_up(merged.begin, page_size)),
                              std::min(align_up(chunk.end, page_size), align_down(merged.end, page_size))};
    if (pages.begin >= pages.end) return classes::fill_with_zeros(chunk.begin, chunk.end);
    release_pages(pages);
    classes::fill_with_zeros(chunk.begin, pages.begin);
    classes::fill_with_zeros(pages.end, chunk.end);
}

VMKIT_DECL void metaspace::adapt_threshold() {
    const std::size_t live = used();
    // A quarter of what is left stays for the metadata that is allocated where no collection can run.
    const std::size_t near_cap = live + (cap_ - live) / 4 * 3;
    threshold_ = std::min(std::max(least_threshold_, live + live / 3 * 2), near_cap);
}

VMKIT_DECL void metaspace::add_free(address_range range) {
    free_by_address_.emplace(range.begin, range.end);
    free_by_size_.emplace(range.size(), range.begin);
}

VMKIT_DECL void metaspace::remove_free(address_range range) {
    free_by_address_.erase(range.begin);
    free_by_size_.erase({range.size(), range.begin});
}

}  // namespace vmkit
