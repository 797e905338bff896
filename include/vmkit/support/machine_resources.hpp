#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace vmkit {

/// What this process's control groups (version 1 or 2), and the groups above them, allow. Empty means no limit.
struct cgroup_limits {
    std::optional<std::size_t> memory{};
    std::optional<unsigned> processors{};  ///< The CPU quota, rounded up.
};

/// Reads the limits from /proc/self/cgroup and /sys/fs/cgroup under `root`.
cgroup_limits read_cgroup_limits(const std::string& root = "");

/// The bytes of memory that this process may fill: the machine's, or its container's if that is less.
std::size_t usable_memory();

/// How many processors this process may keep busy, given its affinity and its container's quota. At least 1.
unsigned usable_processors();

}  // namespace vmkit
