#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include <vmkit/compiler/backend.hpp>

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

/// The jit and tiering policies, as values.
struct compile_rules {
    static constexpr std::size_t most_tiers = 8;

    /// From the lowest.
    std::vector<tier> tiers;
    std::uint32_t (*exits_before_recompiling)(unsigned compilations);
    /// A thread that finds a method hot waits for its code.
    bool waits;
};

}  // namespace vmkit::compiler
