#pragma once

#include <iterator>
#include <map>
#include <memory_resource>
#include <optional>
#include <set>
#include <utility>

#include <vmkit/support/address.hpp>

namespace vmkit {

/// The unused parts of a range of addresses. It hands out the best fit, and joins neighbours when they come back.
class free_ranges {
public:
    std::optional<address_range> take(std::size_t size) {
        const auto best_fit = by_size_.lower_bound({size, 0});
        if (best_fit == by_size_.end()) return std::nullopt;
        const address_range found{best_fit->second, best_fit->second + best_fit->first};
        erase(found);
        if (found.size() > size) insert({found.begin + size, found.end});
        return address_range{found.begin, found.begin + size};
    }

    /// The best fit that has `size` bytes at or above `floor`.
    std::optional<address_range> find_high(std::size_t size, address floor) const {
        for (auto fit = by_size_.lower_bound({size, 0}); fit != by_size_.end(); ++fit) {
            const address_range found{fit->second, fit->second + fit->first};
            if (found.end - size >= floor) return found;
        }
        return std::nullopt;
    }

    /// The high end of that.
    std::optional<address_range> take_high(std::size_t size, address floor) {
        const std::optional<address_range> found = find_high(size, floor);
        if (!found) return std::nullopt;
        erase(*found);
        if (found->size() > size) insert({found->begin, found->end - size});
        return address_range{found->end - size, found->end};
    }

    std::optional<address_range> take_largest() {
        return by_size_.empty() ? std::nullopt : take(by_size_.rbegin()->first);
    }

    /// Returns the free range of which `given` is now a part.
    address_range give(address_range given) {
        address_range merged = given;
        if (const auto above = by_address_.find(given.end); above != by_address_.end()) {
            merged.end = above->second;
            erase({given.end, merged.end});
        }
        if (const auto above = by_address_.lower_bound(given.begin);
            above != by_address_.begin() && std::prev(above)->second == given.begin) {
            merged.begin = std::prev(above)->first;
            erase({merged.begin, given.begin});
        }
        insert(merged);
        return merged;
    }

    void clear() {
        by_address_.clear();
        by_size_.clear();
    }

private:
    void insert(address_range range) {
        by_address_.emplace(range.begin, range.end);
        by_size_.emplace(range.size(), range.begin);
    }

    void erase(address_range range) {
        by_address_.erase(range.begin);
        by_size_.erase({range.size(), range.begin});
    }

    /// With it, taking never allocates, and giving seldom does. That matters when native memory is short.
    std::pmr::unsynchronized_pool_resource nodes_;
    std::pmr::map<address, address> by_address_{&nodes_};
    std::pmr::set<std::pair<std::size_t, address>> by_size_{&nodes_};
};

}  // namespace vmkit
