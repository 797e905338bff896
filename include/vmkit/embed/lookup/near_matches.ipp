#pragma once

#include <algorithm>
#include <numeric>

#include <vmkit/embed/lookup/near_matches.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::embed {
namespace detail {

inline std::string in_lower_case(std::string_view name) {
    std::string lower{name};
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

/// The fewest letters to add, drop, change or swap with a neighbour.
inline std::size_t edit_distance(std::string_view one, std::string_view other) {
    std::vector<std::size_t> row(other.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= one.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= other.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (one[i - 1] != other[j - 1])});
            const bool is_swap = i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1];
            if (is_swap) row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace detail

VMKIT_DECL void near_matches::consider(std::string_view name, std::string shown) {
    constexpr std::size_t shortest_part = 4;
    if (wanted_.size() > 2 * name.size() + 1) return;
    const std::string wanted = detail::in_lower_case(wanted_);
    const std::string offered = detail::in_lower_case(name);
    const bool is_part = std::min(wanted.size(), offered.size()) >= shortest_part &&
                         (offered.find(wanted) != offered.npos || wanted.find(offered) != wanted.npos);
    const std::size_t distance = detail::edit_distance(wanted, offered);
    if (is_part || distance <= 1 + wanted.size() / 5) {
        by_distance_.emplace_back(name == wanted_ ? 0 : distance + 1, std::move(shown));
    }
}

VMKIT_DECL std::vector<std::string> near_matches::best() const {
    constexpr std::size_t most = 20;
    auto sorted = by_distance_;
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    std::vector<std::string> nearest;
    for (const auto& [distance, shown] : sorted) {
        if (nearest.size() < most && (distance == 0 || sorted.front().first != 0)) nearest.push_back(shown);
    }
    return nearest;
}

}  // namespace vmkit::embed
