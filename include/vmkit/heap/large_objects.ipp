#include <algorithm>
#include <cstring>
#include <iterator>
#include <utility>

#include <vmkit/heap/context.hpp>
#include <vmkit/heap/large_objects.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

namespace detail {

/// Releases what it leaves behind as it goes, so that the process hardly grows meanwhile.
inline void move_pages_up(address_range pages, address destination) {
    const std::size_t distance = destination - pages.begin;
    for (address end = pages.end; end != pages.begin;) {
        const address begin = std::max(align_down(end - 1, huge_page_size), pages.begin);
        std::memmove(pointer_at<void>(begin + distance), pointer_at<void>(begin), end - begin);
        release_pages({begin, std::min(end, begin + distance)});
        end = begin;
    }
}

}  // namespace detail

VMKIT_DECL large_objects::large_objects(address_range range)
    : range_{range}, extent_{range.end, range.end}, marks_{range} {
    released_.give(range);
}

VMKIT_DECL grant large_objects::allocate(std::size_t size, address floor) {
    const std::size_t bytes = align_up(size, page_size);
    std::optional<address_range> found = kept_.take_high(bytes, floor);
    const bool is_fresh = !found;
    if (found) {
        kept_bytes_ -= bytes;
    } else {
        // The process does not grow while it holds memory that did not serve.
        keep_at_most(saturating_sub(kept_bytes_, bytes));
        if (!has_room_for(bytes, floor)) keep_at_most(0);
        found = released_.take_high(bytes, floor);
    }
    if (!found) return {};
    const address_range pages = *found;
    if (is_fresh && bytes >= 2 * huge_page_size) prefer_huge_pages(pages);

    objects_.emplace(pages.begin, placement{bytes});
    used_ += bytes;
    extent_.begin = std::min(extent_.begin, pages.begin);
    young_.push_back(pages.begin);
    return {.memory = {pages.begin, pages.begin + size}, .is_zeroed = is_fresh};
}

VMKIT_DECL bool large_objects::has_room_for(std::size_t size, address floor) const {
    const std::size_t bytes = align_up(size, page_size);
    return kept_.find_high(bytes, floor) || released_.find_high(bytes, floor);
}

VMKIT_DECL void large_objects::clear_marks() {
    for (const auto& [begin, place] : objects_) marks_[begin] = false;
    were_marks_cleared_ = true;
}

VMKIT_DECL void large_objects::sweep(std::size_t keep) {
    keep_at_most(0);
    if (std::exchange(were_marks_cleared_, false)) {
        for (auto next = objects_.begin(); next != objects_.end();) free_unless_marked(next++, keep);
    } else {
        for (const address begin : young_) free_unless_marked(objects_.find(begin), keep);
    }
    young_.clear();
}

VMKIT_DECL void large_objects::free_unless_marked(object_table::iterator entry, std::size_t keep) {
    const address_range pages{entry->first, entry->first + entry->second.size};
    if (marks_[pages.begin]) return;
    objects_.erase(entry);
    used_ -= pages.size();
    if (kept_bytes_ + pages.size() > keep) return release(pages);
    kept_.give(pages);
    kept_bytes_ += pages.size();
}

VMKIT_DECL void large_objects::keep_at_most(std::size_t bytes) {
    while (kept_bytes_ > bytes) {
        const std::optional<address_range> pages = kept_.take_largest();
        if (!pages) return;
        kept_bytes_ -= pages->size();
        release(*pages);
    }
}

VMKIT_DECL void large_objects::plan_compaction() {
    keep_at_most(0);
    address next = range_.end - used_;
    for (auto& [begin, place] : objects_) place.destination = std::exchange(next, next + place.size);
}

VMKIT_DECL void large_objects::compact() {
    object_table moved{&entries_};
    while (!objects_.empty()) {
        auto highest = objects_.extract(std::prev(objects_.end()));
        const auto [size, destination] = highest.mapped();
        const address begin = std::exchange(highest.key(), destination);
        if (destination != begin) detail::move_pages_up({begin, begin + size}, destination);
        marks_[begin] = false;
        marks_[destination] = true;
        moved.insert(moved.begin(), std::move(highest));
    }
    objects_ = std::move(moved);

    extent_.begin = range_.end - used_;
    released_.clear();
    if (extent_.begin != range_.begin) released_.give({range_.begin, extent_.begin});
}

VMKIT_DECL object* large_objects::object_at(address where) const {
    const auto above = objects_.upper_bound(where);
    if (above == objects_.begin()) return nullptr;
    const auto& [begin, place] = *std::prev(above);
    return where < begin + place.size ? pointer_at<object>(begin) : nullptr;
}

VMKIT_DECL void large_objects::release(address_range pages) {
    release_pages(pages);
    const address_range merged = released_.give(pages);
    if (merged.begin == range_.begin) extent_ = {merged.end, range_.end};
}

}  // namespace vmkit::heap
