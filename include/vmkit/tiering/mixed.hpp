#pragma once

#include <algorithm>
#include <array>

#include <vmkit/support/formatted.hpp>
#include <vmkit/support/mistakes.hpp>
#include <vmkit/tiering/concept.hpp>

namespace vmkit::tiering {

template <class Tiering>
struct threshold_out_of_range {
    static_assert(always_false<Tiering>,
                  "vmkit: a threshold is at least 1 and less than 2^26; see tiering::immediate and tiering::off");
};

/// Moves a method up a tier when it is hot there. `Thresholds` are calls, one for each tier from the lowest. Those left
/// out are 200 for the first and 4,000 for any other.
template <std::uint32_t... Thresholds>
struct mixed {
    using axis = tiering::axis;
    using mistake = mistake_if<((Thresholds == 0 || Thresholds >= 1U << 26) || ...), threshold_out_of_range<mixed>>;

    static std::string name() {
        std::string numbers;
        ((numbers += formatted("{}{}", numbers.empty() ? "" : ", ", Thresholds)), ...);
        return formatted("tiering::mixed<{}>", numbers);
    }

    static constexpr bool waits = false;

    static std::uint32_t calls_before_compiling(unsigned tier) {
        constexpr std::array<std::uint32_t, sizeof...(Thresholds)> given{Thresholds...};
        if (tier < given.size()) return given[tier];
        return tier == 0 ? 200 : 4000;
    }

    /// A method that keeps finding new paths waits longer each time.
    static std::uint32_t exits_before_recompiling(unsigned compilations) {
        return 50U << std::min(compilations - 1, 8U);
    }
};

}  // namespace vmkit::tiering
