#pragma once

#include <algorithm>
#include <string_view>
#include <vmkit/support/config.hpp>
#include <vmkit/support/control_groups.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/plain_text.hpp>

namespace vmkit::detail::cgroup {

struct mount {
    std::string top_group;  ///< The group that appears at `folder`. Empty for the root of the hierarchy.
    std::string folder;
    std::string controllers;  ///< With commas, among other options. Empty for version 2.
};

/// The kernel writes a space, a tab, a newline or a backslash as a backslash and three octal digits.
inline std::string unescaped(std::string_view field) {
    std::string text;
    while (!field.empty()) {
        const auto code = field.front() == '\\' ? plain_text::to_number<char>(field.substr(1, 3), 8) : std::nullopt;
        text += code.value_or(field.front());
        field.remove_prefix(std::min<std::size_t>(code ? 4 : 1, field.size()));
    }
    return text;
}

inline std::string without_last_slash(std::string_view group) { return std::string{group == "/" ? "" : group}; }

/// A line of mountinfo is: id parent device root folder options [tags...] - type source options
inline std::vector<mount> read_mounts(const std::string& root) {
    std::vector<mount> mounts;
    for (const std::string& line : plain_text::read_lines(root + "/proc/self/mountinfo")) {
        if (line.find(" - cgroup") == line.npos) continue;
        const std::vector<std::string> fields = plain_text::split(line, ' ');
        if (fields.size() < 10) continue;
        const bool is_unified = line.find(" - cgroup2 ") != line.npos;
        mounts.push_back(
            {without_last_slash(unescaped(fields[3])), root + unescaped(fields[4]), is_unified ? "" : fields.back()});
    }
    return mounts;
}

/// Version 2 has one hierarchy, with an empty list, which has only the empty name.
inline bool lists(std::string_view controllers, std::string_view name) {
    return formatted(",{},", controllers).find(formatted(",{},", name)) != std::string::npos;
}

inline std::vector<std::string> folders_down_to(const std::string& group, std::string_view controller,
                                                const std::vector<mount>& mounts) {
    std::vector<std::string> folders;
    for (const mount& each : mounts) {
        if (!lists(each.controllers, controller)) continue;
        if (!formatted("{}/", group).starts_with(each.top_group + '/')) {
            // If no mount holds the group, the two are named from different namespaces, and the mount is ours.
            if (folders.empty()) folders = {each.folder};
            continue;
        }
        folders = {each.folder};
        for (const std::string& name : plain_text::split(group.substr(each.top_group.size()), '/')) {
            if (!name.empty()) folders.push_back(formatted("{}/{}", folders.back(), name));
        }
        break;
    }
    return folders;
}

inline std::string first_line(const std::string& path) {
    const auto lines = plain_text::read_lines(path);
    return lines.empty() ? "" : lines.front();
}

// The kernel writes "no limit" as "max" or "-1", and neither is read as a number here.

inline void limit_memory(std::optional<std::size_t>& limit, std::string_view bytes_text) {
    if (const auto bytes = plain_text::to_number<std::size_t>(bytes_text)) {
        limit = std::min(limit.value_or(*bytes), *bytes);
    }
}

inline void limit_processors(std::optional<unsigned>& limit, std::string_view quota_text,
                             std::string_view period_text) {
    const auto quota = plain_text::to_number<std::size_t>(quota_text);
    const auto period = plain_text::to_number<std::size_t>(period_text);
    if (!quota || !period || *period == 0) return;
    const auto processors = static_cast<unsigned>((*quota + *period - 1) / *period);
    limit = std::min(limit.value_or(processors), processors);
}

}  // namespace vmkit::detail::cgroup

namespace vmkit {

VMKIT_DECL control_groups::control_groups(const std::string& root) {
    const std::vector<detail::cgroup::mount> mounts = detail::cgroup::read_mounts(root);
    for (const std::string& line : plain_text::read_lines(root + "/proc/self/cgroup")) {
        const plain_text::halves entry = plain_text::cut(plain_text::cut(line, ':').after, ':');  // id:a,b:/group
        const auto find = [&](std::vector<std::string>& folders, std::string_view controller) {
            if (!detail::cgroup::lists(entry.before, controller)) return;
            folders = detail::cgroup::folders_down_to(std::string{entry.after}, controller, mounts);
        };
        find(unified_, "");
        find(memory_, "memory");
        find(cpu_, "cpu");
    }
}

VMKIT_DECL std::optional<std::size_t> control_groups::memory_limit() const {
    using namespace detail::cgroup;
    std::optional<std::size_t> limit;
    for (const std::string& folder : unified_) limit_memory(limit, first_line(folder + "/memory.max"));
    for (const std::string& folder : memory_) limit_memory(limit, first_line(folder + "/memory.limit_in_bytes"));
    if (memory_.empty()) return limit;

    // Version 1 also tells the limit of the ancestors that lie above the mount.
    for (const std::string& line : plain_text::read_lines(memory_.back() + "/memory.stat")) {
        const auto [name, bytes] = plain_text::cut(line, ' ');
        if (name == "hierarchical_memory_limit") limit_memory(limit, bytes);
    }
    return limit;
}

VMKIT_DECL std::optional<unsigned> control_groups::processor_limit() const {
    using namespace detail::cgroup;
    std::optional<unsigned> limit;
    for (const std::string& folder : unified_) {
        const std::string bandwidth = first_line(folder + "/cpu.max");
        const auto [quota, period] = plain_text::cut(bandwidth, ' ');
        limit_processors(limit, quota, period);
    }
    for (const std::string& folder : cpu_) {
        limit_processors(limit, first_line(folder + "/cpu.cfs_quota_us"), first_line(folder + "/cpu.cfs_period_us"));
    }
    return limit;
}

}  // namespace vmkit
