#pragma once

#include <cstdint>

#include <vmkit/testing/report.hpp>
#include <vmkit/tiering/concept.hpp>

namespace vmkit::testing {

namespace detail {

inline bool always_answers(bool (*promotes)(const tiering::hot_method&)) {
    try {
        for (unsigned tier = 0; tier < compiler::compile_rules::most_tiers; ++tier) {
            for (const unsigned number : {0U, 1U, 1000U, 65'535U})
                promotes({{"example/Hot", "run", "()V", number, 0}, tier, number == 1, number + 1, number});
        }
        return true;
    } catch (...) {
        return false;
    }
}

}  // namespace detail

/// Puts a tiering policy through the laws of `tiering::policy`.
template <tiering::policy Tiering>
report check_tiering() {
    report laws;
    laws.expect(!Tiering::name().empty(), "it has a name");
    for (unsigned tier = 0; tier < compiler::compile_rules::most_tiers; ++tier) {
        const std::uint32_t calls = Tiering::calls_before_compiling(tier);
        laws.expect(calls == tiering::never_hot || (calls >= 1 && calls < 1U << 26),
                    "each threshold is at least 1 and less than 2^26, or never_hot");
    }
    constexpr unsigned most_compilations = 255;
    std::uint32_t before = 0;
    for (unsigned compilations = 1; compilations <= most_compilations; ++compilations) {
        const std::uint32_t exits = Tiering::exits_before_recompiling(compilations);
        laws.expect(exits >= 1 && exits < 1U << 31, "the exits before recompiling are at least 1 and less than 2^31");
        laws.expect(exits >= before, "the exits before recompiling never fall");
        before = exits;
    }
    if constexpr (tiering::decides_by_method<Tiering>) {
        laws.expect(detail::always_answers([](const tiering::hot_method& hot) { return Tiering::promotes(hot); }),
                    "`promotes` throws nothing, in any tier");
    }
    return laws;
}

}  // namespace vmkit::testing
