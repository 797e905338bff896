#pragma once

#include <algorithm>
#include <cstring>

#include <vmkit/support/mapping.hpp>

namespace vmkit::heap {

/// One `Entry`, zero at first, for each 2^Shift bytes of a range. Only the pages that are touched cost memory.
template <class Entry, unsigned Shift>
class side_table {
public:
    static constexpr std::size_t granule = std::size_t{1} << Shift;

    /// There is an entry for `covered.end` too.
    explicit side_table(address_range covered)
        : storage_{((covered.size() >> Shift) + 2) * sizeof(Entry)},
          bias_{storage_.range().begin - (covered.begin >> Shift) * sizeof(Entry)} {}

    [[gnu::always_inline]] Entry& operator[](address where) const {
        return *pointer_at<Entry>(bias_ + (where >> Shift) * sizeof(Entry));
    }

    /// Where the entry of address zero would be, for a fast path to index from.
    address bias() const { return bias_; }

    /// Zeroes the entries of the granules that `range` touches.
    void clear(address_range range) { zero(entries_of(range)); }

    /// The same, and gives their memory back.
    void release(address_range range) {
        const address_range entries = entries_of(range);
        const address first_page = std::min(align_up(entries.begin, page_size), entries.end);
        const address last_page = std::max(align_down(entries.end, page_size), first_page);
        zero({entries.begin, first_page});
        release_pages({first_page, last_page});
        zero({last_page, entries.end});
    }

private:
    address_range entries_of(address_range range) const {
        if (range.begin >= range.end) return {storage_.range().begin, storage_.range().begin};
        return {address_of(&(*this)[range.begin]), address_of(&(*this)[align_up(range.end, granule)])};
    }
    static void zero(address_range bytes) { std::memset(pointer_at<void>(bytes.begin), 0, bytes.size()); }

    mapping storage_;
    address bias_;
};

}  // namespace vmkit::heap
