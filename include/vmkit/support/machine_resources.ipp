#pragma once

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <vmkit/support/concat.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/machine_resources.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::detail::cgroup {

inline std::string first_line(const std::string& path) {
    const auto lines = plain_text::read_lines(path);
    return lines.empty() ? "" : lines.front();
}

// The kernel writes "no limit" as "max" or "-1", and neither is read as a number here.

inline void limit_memory(cgroup_limits& limits, std::string_view bytes_text) {
    if (const auto bytes = plain_text::to_number<std::size_t>(bytes_text)) {
        limits.memory = std::min(limits.memory.value_or(*bytes), *bytes);
    }
}

inline void limit_processors(cgroup_limits& limits, std::string_view quota_text, std::string_view period_text) {
    const auto quota = plain_text::to_number<std::size_t>(quota_text);
    const auto period = plain_text::to_number<std::size_t>(period_text);
    if (!quota || !period || *period == 0) return;
    const auto processors = static_cast<unsigned>((*quota + *period - 1) / *period);
    limits.processors = std::min(limits.processors.value_or(processors), processors);
}

/// Applies one group's files. Version 2 has a single hierarchy, whose controller has no name.
inline void apply_group(cgroup_limits& limits, std::string_view controller, const std::string& folder) {
    if (controller.empty()) {
        limit_memory(limits, first_line(folder + "/memory.max"));
        const std::string bandwidth = first_line(folder + "/cpu.max");
        const auto [quota, period] = plain_text::cut(bandwidth, ' ');
        limit_processors(limits, quota, period);
    } else if (controller == "memory") {
        limit_memory(limits, first_line(folder + "/memory.limit_in_bytes"));
    } else if (controller == "cpu") {
        limit_processors(limits, first_line(folder + "/cpu.cfs_quota_us"), first_line(folder + "/cpu.cfs_period_us"));
    }
}

}  // namespace vmkit::detail::cgroup

namespace vmkit {

VMKIT_DECL cgroup_limits read_cgroup_limits(const std::string& root) {
    cgroup_limits limits;
    for (const std::string& line : plain_text::read_lines(root + "/proc/self/cgroup")) {
        const auto [controllers, group] = plain_text::cut(plain_text::cut(line, ':').after, ':');  // id:a,b:/group
        for (const std::string& controller : plain_text::split(controllers, ',')) {
            // A limit may stand on any ancestor, and a container may see its own group as the top one.
            std::string folder = concat(root, "/sys/fs/cgroup/", controller);
            for (const std::string& name : plain_text::split(group == "/" ? "" : group, '/')) {
                folder += concat('/', name);
                detail::cgroup::apply_group(limits, controller, folder);
            }
        }
    }
    return limits;
}

VMKIT_DECL std::size_t usable_memory() {
    const auto physical = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    return std::min(physical, read_cgroup_limits().memory.value_or(physical));
}

VMKIT_DECL unsigned usable_processors() {
    std::array<cpu_set_t, 8> allowed{};  // Room for the 8192 processors that Linux supports.
    sched_getaffinity(0, sizeof allowed, allowed.data());
    const auto count = static_cast<unsigned>(CPU_COUNT_S(sizeof allowed, allowed.data()));
    return std::max(1U, std::min(count, read_cgroup_limits().processors.value_or(count)));
}

}  // namespace vmkit
