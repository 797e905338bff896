#pragma once

#include <sys/mman.h>

#include <cstring>
#include <new>
#include <utility>

#include <vmkit/support/address.hpp>
#include <vmkit/support/low_window.hpp>

namespace vmkit {

/// Frees the memory of some pages of a mapping, and returns whether the system allowed that.
inline bool discard_pages(address_range pages) {
    // MADV_DONTNEED refuses pages that mlock has locked. This takes them too, since Linux 5.18.
    constexpr int madv_dontneed_locked = 24;
    void* const start = pointer_at<void>(pages.begin);
    return ::madvise(start, pages.size(), MADV_DONTNEED) == 0 ||
           ::madvise(start, pages.size(), madv_dontneed_locked) == 0;
}

/// Gives the whole pages of `range`, part of a mapping, back to the system. They read as zero afterwards, even if it
/// will not take them.
inline void release_pages(address_range range) {
    const address_range pages{align_up(range.begin, page_size), align_down(range.end, page_size)};
    if (pages.begin < pages.end && !discard_pages(pages)) std::memset(pointer_at<void>(pages.begin), 0, pages.size());
}

/// Asks for huge pages in some pages of a mapping, or for none. It is a hint, which a kernel without them refuses.
inline void advise_huge_pages(address_range pages, bool are_wanted) {
    ::madvise(pointer_at<void>(pages.begin), pages.size(), are_wanted ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

/// Owns a range of zeroed address space, which costs no memory until it is touched.
class mapping {
public:
    mapping() = default;

    /// Throws std::bad_alloc if the system refuses. `flags` and `where` are mmap's.
    explicit mapping(std::size_t size, int flags = 0, address where = 0) : mapping{if_possible(size, flags, where)} {
        if (range_.size() == 0) throw std::bad_alloc{};
    }
    /// The same, but empty if the system refuses.
    static mapping if_possible(std::size_t size, int flags = 0, address where = 0) {
        void* start = ::mmap(pointer_at<void>(where), size, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
        mapping made;
        if (start != MAP_FAILED) made.range_ = {address_of(start), address_of(start) + size};
        return made;
    }
    /// In the low window. Throws std::bad_alloc.
    static mapping low(std::size_t size) {
        void* const start = map_low(size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_NORESERVE);
        if (start == nullptr) throw std::bad_alloc{};
        mapping made;
        made.range_ = {address_of(start), address_of(start) + size};
        return made;
    }
    mapping(mapping&& other) noexcept : range_{std::exchange(other.range_, {})} {}
    mapping& operator=(mapping&& other) noexcept {
        std::swap(range_, other.range_);
        return *this;
    }
    ~mapping() {
        if (range_.size() == 0) return;
        // Unmapping fails if it would split a region of a process that has its most. The addresses are then lost.
        if (::munmap(pointer_at<void>(range_.begin), range_.size()) != 0) discard_pages(range_);
    }

    address_range range() const { return range_; }

private:
    address_range range_;
};

}  // namespace vmkit
