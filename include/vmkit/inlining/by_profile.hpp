#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <vmkit/inlining/concept.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::inlining {

/// Inlines larger callees the more often they are called, until the graph has `Budget` nodes. Calls in loops have twice
/// that budget, so that the code before a loop does not starve it.
template <std::uint32_t Budget = 1500>
struct by_profile {
    using axis = inlining::axis;
    static std::string name() { return formatted("inlining::by_profile<{}>", Budget); }

    static verdict decide(const call& site) {
        if (site.recursion > (site.callee_nodes <= warm_nodes ? 1U : 0U)) return verdict::refuse("it is recursive");
        if (is_too_large(site)) return verdict::refuse("it is too large");
        if (site.callee_nodes <= trivial_nodes) return verdict::accept();
        if (site.frequency < warm_frequency) return verdict::refuse("the call is rare");
        if (site.graph_nodes > (site.frequency > loop_frequency ? 2 * std::uint64_t{Budget} : Budget))
            return verdict::refuse("the budget is spent");
        if (site.callee.optimized_size > largest_compiled) return verdict::refuse("it is compiled already, and large");
        return verdict::accept();
    }

private:
    /// A callee this small takes no more code than the call would.
    static constexpr unsigned trivial_nodes = 10;
    static constexpr unsigned warm_nodes = 30;
    static constexpr unsigned hot_nodes = 130;

    static constexpr double warm_frequency = 0.02;
    static constexpr double hot_frequency = 0.2;
    static constexpr double loop_frequency = 2;

    /// A callee with more optimised code than this gains little, and would be compiled twice.
    static constexpr std::size_t largest_compiled = 3000;

    /// HotSpot's flags count bytes of bytecode. Where one is given, it replaces the limit on nodes.
    static bool is_too_large(const call& site) {
        const bool is_hot = site.frequency >= hot_frequency;
        const std::optional<unsigned> most_bytes = is_hot ? site.freq_inline_size : site.max_inline_size;
        if (most_bytes) return site.callee.bytecode_size > *most_bytes;
        return site.callee_nodes > (is_hot ? hot_nodes : warm_nodes);
    }
};

}  // namespace vmkit::inlining
