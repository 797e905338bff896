#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/inlining_rule.hpp>
#include <vmkit/compiler/method_summary.hpp>

namespace vmkit::compiler {

/// As a number of calls: the tier compiles only on request.
constexpr std::uint32_t never_hot = std::numeric_limits<std::uint32_t>::max();

struct tier {
    std::string name;
    std::unique_ptr<backend> (*make_backend)(const environment&);
    backend_traits traits;
    /// In the tier below.
    std::uint32_t calls_before_compiling = never_hot;
};

/// A method that has reached the threshold of a tier.
struct hot_method {
    method_summary method{};
    /// The tier that would compile it, counting from 0.
    unsigned tier = 0;
    /// A running loop is hot, and would move into the new code by on-stack replacement.
    bool is_osr = false;
    /// About how often it has been called in the tier below. Sixteen loop iterations count as a call.
    std::uint64_t calls = 0;
    /// The requests that wait for that tier's compiler.
    std::size_t queue_length = 0;
};

/// The jit, inlining and tiering policies, as values.
struct compile_rules {
    static constexpr std::size_t most_tiers = 8;

    /// From the lowest.
    std::vector<tier> tiers;
    std::uint32_t (*exits_before_recompiling)(unsigned compilations);
    /// A thread that finds a method hot waits for its code.
    bool waits;
    /// Null if the thresholds alone decide.
    bool (*promotes)(const hot_method&);
    inlining_rule inlining;
};

}  // namespace vmkit::compiler
