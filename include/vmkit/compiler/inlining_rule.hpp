#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <vmkit/compiler/method_summary.hpp>

namespace vmkit::compiler {

/// A call that the optimiser is able to inline.
struct inlining_candidate {
    method_summary caller{};
    /// Where the call is in the caller's bytecode.
    unsigned bytecode_index = 0;
    /// How many inlined calls lie between the caller and the method that is being compiled.
    unsigned depth = 0;

    method_summary callee{};
    /// An estimate of the graph nodes that the callee would add. Paths that have never run do not count.
    unsigned callee_nodes = 0;
    /// How many times the callee is already among the callers.
    unsigned recursion = 0;

    /// From the profile: how often the call runs for each run of the method that is being compiled.
    double frequency = 0;
    /// The size of the graph so far.
    std::uint32_t graph_nodes = 0;

    /// -XX:MaxInlineSize and -XX:FreqInlineSize, if they were given.
    std::optional<unsigned> max_inline_size{};
    std::optional<unsigned> freq_inline_size{};
};

struct inlining_verdict {
    static constexpr inlining_verdict accept() { return {true, ""}; }
    /// -XX:+PrintInlining shows the reason, which is a string literal.
    static constexpr inlining_verdict refuse(std::string_view reason) { return {false, reason}; }

    bool inlines;
    std::string_view reason;
};

/// A call that a trial compilation inlined.
struct trial_call {
    inlining_candidate call{};
    /// The index of the earlier call whose callee holds this one. There is none in the method that is being compiled.
    std::optional<std::size_t> parent{};
};

/// The inlining policy, as a value.
struct inlining_rule {
    inlining_verdict (*decide)(const inlining_candidate&);
    /// Null if `decide` has the last word.
    std::vector<bool> (*choose)(std::span<const trial_call>) = nullptr;
};

}  // namespace vmkit::compiler
