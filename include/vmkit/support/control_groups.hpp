#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace vmkit {

/// This process's control groups, of version 1 or 2, and the groups above them. Their folders are found once, and
/// their limits are read on each call. An empty result means no limit.
class control_groups {
public:
    /// Every path, those in /proc too, is taken to lie under `root`.
    explicit control_groups(const std::string& root = "");

    std::optional<std::size_t> memory_limit() const;
    /// The CPU quota, in processors, rounded up.
    std::optional<unsigned> processor_limit() const;

private:
    // A limit may stand on any ancestor, so each list has a folder for every group from the mount down.
    std::vector<std::string> unified_;  ///< Version 2
    std::vector<std::string> memory_;   ///< Version 1
    std::vector<std::string> cpu_;      ///< Version 1
};

}  // namespace vmkit
