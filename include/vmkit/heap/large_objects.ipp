#include <iterator>

#include <vmkit/heap/context.hpp>
#include <vmkit/heap/large_objects.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

VMKIT_DECL large_objects::large_objects(address_range range) : range_{range}, marks_{range} { release(range); }

VMKIT_DECL grant large_objects::allocate(std::size_t size, address floor) {
    const std::size_t bytes = align_up(size, page_size);
    std::optional<address_range> found = kept_.take_high(bytes, floor);
    const bool is_fresh = !found;
    if (!found) {
        release_kept(bytes);  // The process does not grow while it holds memory that did not serve.
        found = released_.take_high(bytes, floor);
    }
    if (!found) {
        release_kept(range_.size());
        found = released_.take_high(bytes, floor);
    }
    if (!found) return {};
    const address_range pages = *found;
    if (is_fresh && bytes >= 2 * huge_page_size) prefer_huge_pages(pages);

    ends_.emplace(pages.begin, pages.end);
    unswept_.push_back(pages.begin);
    used_ += bytes;
    extent_.begin = std::min(extent_.begin, pages.begin);
    return {.memory = {pages.begin, pages.begin + size}, .is_zeroed = is_fresh};
}

VMKIT_DECL void large_objects::clear_marks() {
    unswept_.clear();
    for (const auto& [begin, end] : ends_) {
        marks_[begin] = false;
        unswept_.push_back(begin);
    }
}

VMKIT_DECL void large_objects::sweep(std::size_t keep) {
    release_kept(range_.size());
    for (const address begin : unswept_) {
        if (marks_[begin]) continue;
        const address_range pages{begin, ends_.extract(begin).mapped()};
        used_ -= pages.size();
        if (pages.size() <= keep) {
            keep -= pages.size();
            kept_.give(pages);
        } else {
            release(pages);
        }
    }
    unswept_.clear();
}

VMKIT_DECL object* large_objects::object_at(address where) const {
    const auto above = ends_.upper_bound(where);
    if (above == ends_.begin()) return nullptr;
    const auto [start, end] = *std::prev(above);
    return where < end ? pointer_at<object>(start) : nullptr;
}

VMKIT_DECL void large_objects::release_kept(std::size_t bytes) {
    for (std::size_t done = 0; done < bytes;) {
        const std::optional<address_range> pages = kept_.take_largest();
        if (!pages) return;
        release(*pages);
        done += pages->size();
    }
}

VMKIT_DECL void large_objects::release(address_range pages) {
    release_pages(pages);
    const address_range merged = released_.give(pages);
    if (merged.begin == range_.begin) extent_ = {merged.end, range_.end};
}

}  // namespace vmkit::heap
