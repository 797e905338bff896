#pragma once

#include <algorithm>
#include <cmath>

#include <vmkit/support/address.hpp>

namespace vmkit::heap {

/// How memory is traded for time. Free space makes collections rarer, and a modest amount is spent to bring them down
/// to a twentieth of the time. Beyond that, twice the space is spent only if they would still take twice that share.
class memory_budget {
public:
    /// `held` is what the program keeps in the heap.
    explicit memory_budget(std::size_t held) : held_{held} {}

    /// The most free space that is ever worth it.
    std::size_t most() const { return std::max(96 * mebibyte, held_); }

    /// The share of the time that collections may take, given `space`.
    double tolerated_share(std::size_t space) const {
        return modest_share * std::max(1.0, static_cast<double>(space) / modest_space());
    }

    /// The space at which collections would take their tolerated share, if they take `share` with `space`.
    std::size_t balanced_space(std::size_t space, double share) const {
        const double for_modest_share = static_cast<double>(space) * share / modest_share;
        const double balanced = std::min(for_modest_share, std::sqrt(for_modest_share * modest_space()));
        return static_cast<std::size_t>(std::min(balanced, static_cast<double>(most())));
    }

private:
    static constexpr double modest_share = 0.05;

    double modest_space() const { return static_cast<double>(std::max(16 * mebibyte, held_ / 3)); }

    std::size_t held_;
};

}  // namespace vmkit::heap
