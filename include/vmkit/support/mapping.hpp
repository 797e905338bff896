#pragma once

#include <sys/mman.h>

#include <new>
#include <utility>

#include <vmkit/support/address.hpp>

namespace vmkit {

/// Owns a range of zeroed address space, which costs no memory until it is touched.
class mapping {
public:
    mapping() = default;

    /// Throws std::bad_alloc if the system refuses. `flags` and `where` are mmap's.
    explicit mapping(std::size_t size, int flags = 0, address where = 0) {
        void* start = ::mmap(pointer_at<void>(where), size, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
        if (start == MAP_FAILED) throw std::bad_alloc{};
        range_ = {address_of(start), address_of(start) + size};
    }
    mapping(mapping&& other) noexcept : range_{std::exchange(other.range_, {})} {}
    mapping& operator=(mapping&& other) noexcept {
        std::swap(range_, other.range_);
        return *this;
    }
    ~mapping() {
        if (range_.size() != 0) ::munmap(pointer_at<void>(range_.begin), range_.size());
    }

    address_range range() const { return range_; }

private:
    address_range range_;
};

/// Gives the whole pages of `range`, part of a mapping, back to the system. They read as zero afterwards.
inline void release_pages(address_range range) {
    const address begin = align_up(range.begin, page_size);
    const address end = align_down(range.end, page_size);
    if (begin < end) ::madvise(pointer_at<void>(begin), end - begin, MADV_DONTNEED);
}

}  // namespace vmkit
