#include <vmkit/heap/free_ranges.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

VMKIT_DECL void free_ranges::add(address_range range) {
    if (ends_.contains(range.end)) range.end = remove(range.end).end;
    if (auto below = ends_.lower_bound(range.begin); below != ends_.begin() && (--below)->second == range.begin) {
        range.begin = remove(below->first).begin;
    }
    insert(range);
}

VMKIT_DECL address_range free_ranges::take(std::size_t size, address floor) {
    for (auto fit = by_size_.lower_bound({size, 0}); fit != by_size_.end(); ++fit) {
        const auto [available, begin] = *fit;
        if (begin + available - size < floor) continue;
        const address end = remove(begin).end;
        insert({begin, end - size});
        return {end - size, end};
    }
    return {};
}

VMKIT_DECL address_range free_ranges::take_largest() {
    return by_size_.empty() ? address_range{} : remove(by_size_.rbegin()->second);
}

VMKIT_DECL address free_ranges::end_of(address begin) const {
    const auto found = ends_.find(begin);
    return found == ends_.end() ? begin : found->second;
}

VMKIT_DECL void free_ranges::insert(address_range range) {
    if (range.size() == 0) return;
    ends_.emplace(range.begin, range.end);
    by_size_.emplace(range.size(), range.begin);
}

VMKIT_DECL address_range free_ranges::remove(address begin) {
    const address_range range{begin, ends_.extract(begin).mapped()};
    by_size_.erase({range.size(), begin});
    return range;
}

}  // namespace vmkit::heap
