#pragma once

#include <vmkit/heap/bitmap.hpp>
#include <vmkit/heap/large_objects.hpp>
#include <vmkit/heap/slots.hpp>

namespace vmkit::heap {

/// Knows where the objects of a space and of the large-object space above it start. A trace uses it for its marks.
/// Afterwards, with the objects placed since, it lets any window of the heap be scanned without walking over garbage.
template <class Layout>
struct object_map {
    object_map(address_range small_range, std::size_t largest_small, address_range large_range)
        : starts{small_range}, large{large_range}, begin_{small_range.begin}, largest_small_{largest_small} {}

    /// Of an address that is not in a young generation.
    bool is_large(address where) const { return where >= large.extent().begin; }

    /// Returns whether it was unmarked.
    template <bool IsShared = false>
    [[gnu::always_inline]] bool mark(const object* target) {
        return is_large(address_of(target)) ? large.mark(target) : starts.claim<IsShared>(address_of(target));
    }
    bool is_marked(const object* target) const {
        return is_large(address_of(target)) ? large.is_marked(target) : starts.test(address_of(target));
    }

    /// Calls `visit(slot)` for each slot of a marked object that lies in `window`, which is all small or all large.
    template <class Visit>
    void for_each_slot_in(address_range window, std::uint32_t referent_offset, Visit visit) const {
        const auto scan = [&](address start) __attribute__((always_inline)) {
            for_each_slot_within<Layout>(pointer_at<object>(start), referent_offset, window, visit);
        };
        if (is_large(window.begin)) return large.for_each_marked(window, scan);
        for_each_small_in(window, scan);
    }

    /// Calls `visit(address)` for each marked object that starts in `window`, and first for one that may reach into it.
    template <class Visit>
    [[gnu::always_inline]] void for_each_small_in(address_range window, Visit visit) const {
        const address earliest = std::max(window.begin - largest_small_, begin_);
        const address straddling = starts.previous_set(earliest, window.begin);
        starts.for_each_set({straddling != 0 ? straddling : window.begin, window.end}, visit);
    }

    bitmap starts;
    large_objects large;

private:
    address begin_;
    std::size_t largest_small_;
};

}  // namespace vmkit::heap
