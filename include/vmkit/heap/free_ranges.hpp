#pragma once

#include <map>
#include <set>
#include <utility>

#include <vmkit/support/address.hpp>

namespace vmkit::heap {

/// A set of free ranges that merges neighbours and serves the best fit.
class free_ranges {
public:
    void add(address_range range);

    /// The high end of the smallest range that has `size` bytes at or above `floor`; or an empty range.
    address_range take(std::size_t size, address floor = 0);
    /// The whole of the largest range; or an empty one.
    address_range take_largest();

    /// The end of the free range that starts at `begin`, or `begin` if there is none.
    address end_of(address begin) const;

private:
    void insert(address_range range);
    address_range remove(address begin);

    std::map<address, address> ends_;
    std::set<std::pair<std::size_t, address>> by_size_;
};

}  // namespace vmkit::heap
