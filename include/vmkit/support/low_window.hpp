#pragma once

#include <asm/prctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <vmkit/support/address.hpp>
#include <vmkit/support/fatal.hpp>

/// Finding room in the *low window*, which holds all metadata and machine code: see `low_base`.
namespace vmkit {

namespace detail {

/// As mmap of anonymous pages, with `hint` for an address. Null unless they come to lie in the window at `base`.
inline void* map_in_window(address base, address hint, std::size_t size, int protection, int flags) {
    void* const start = ::mmap(pointer_at<void>(hint), size, protection, flags | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) return nullptr;
    if (address_of(start) >= base && address_of(start) + size <= base + low_window_size) return start;
    ::munmap(start, size);
    return nullptr;
}

/// Tries the window's addresses from the top down.
inline void* search_window(address base, std::size_t size, int protection, int flags) {
    constexpr std::size_t step = 16 * mebibyte;
    for (address end = base + low_window_size; end >= base + size + step; end -= step) {
        if (void* const start = map_in_window(base, align_down(end - size, page_size), size, protection, flags)) {
            return start;
        }
    }
    return nullptr;
}

/// Zero if that has room. The others lie far from the heap, and from where the system puts mappings of its own accord.
inline address choose_low_base() {
    constexpr std::size_t most_metadata_and_code = 960 * mebibyte;
    for (const address base : {address{0}, address{1} << 38, address{1} << 42, address{1} << 46}) {
        void* const probe = search_window(base, most_metadata_and_code, PROT_NONE, MAP_PRIVATE | MAP_NORESERVE);
        if (probe == nullptr) continue;
        ::munmap(probe, most_metadata_and_code);
        return base;
    }
    return 0;
}

}  // namespace detail

/// As mmap of anonymous pages, but in the low window. Null if there is no room there.
inline void* map_low(std::size_t size, int protection, int flags) {
    static const address base = low_base = detail::choose_low_base();
    // MAP_32BIT gives a random address. But Linux looks only in the second gibibyte, and qemu-user disregards the flag.
    void* const start = base == 0 ? detail::map_in_window(0, 0, size, protection, flags | MAP_32BIT) : nullptr;
    return start != nullptr ? start : detail::search_window(base, size, protection, flags);
}

/// Machine code reaches a low window that is not at zero through the GS segment, which Linux leaves to programs.
inline void point_segment_at_low_window() {
    if (low_base != 0 && ::syscall(SYS_arch_prctl, ARCH_SET_GS, low_base) != 0) fatal("could not set the GS segment");
}

}  // namespace vmkit
