#pragma once

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <limits>
#include <new>

#include <vmkit/support/config.hpp>
#include <vmkit/support/control_groups.hpp>
#include <vmkit/support/machine_resources.hpp>

namespace vmkit::detail {

inline const control_groups& own_control_groups() {
    static const auto* const groups = new control_groups;  // Never destroyed: threads may ask while the process exits.
    return *groups;
}

/// At most 20 ms old: reading it takes several files, and libraries count the processors in their hot paths.
inline unsigned recent_processor_quota() {
    using clock = std::chrono::steady_clock;
    static constinit std::atomic<unsigned> quota{0};
    static constinit std::atomic<clock::time_point> expiry{clock::time_point::min()};
    if (const clock::time_point now = clock::now(); now >= expiry.load()) {
        try {
            quota = own_control_groups().processor_limit().value_or(std::numeric_limits<unsigned>::max());
        } catch (const std::bad_alloc&) {
            return quota;  // A collection asks too, and must go on when native memory has run out.
        }
        expiry = now + std::chrono::milliseconds{20};
    }
    return quota;
}

inline unsigned processors_in_affinity_mask() {
    std::array<cpu_set_t, 8> allowed{};  // Room for the 8192 processors that Linux supports.
    const bool is_known = ::sched_getaffinity(0, sizeof allowed, allowed.data()) == 0;
    return static_cast<unsigned>(is_known ? CPU_COUNT_S(sizeof allowed, allowed.data())
                                          : std::max(::sysconf(_SC_NPROCESSORS_ONLN), 1L));
}

}  // namespace vmkit::detail

namespace vmkit {

VMKIT_DECL std::size_t usable_memory(bool heeds_container) {
    const auto physical = static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
    if (!heeds_container) return physical;
    return std::min(physical, detail::own_control_groups().memory_limit().value_or(physical));
}

VMKIT_DECL std::size_t mappable_size() {
    const auto limit_of = [](auto resource) {
        rlimit limit{};
        return ::getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
    };
    return std::min(limit_of(RLIMIT_AS), limit_of(RLIMIT_DATA));
}

VMKIT_DECL unsigned usable_processors(bool heeds_container) {
    const unsigned allowed = detail::processors_in_affinity_mask();
    if (!heeds_container) return allowed;
    return std::max(1U, std::min(allowed, detail::recent_processor_quota()));
}

VMKIT_DECL bool raise_open_file_limit() {
    rlimit files{};
    if (::getrlimit(RLIMIT_NOFILE, &files) != 0) return false;
    if (files.rlim_cur == files.rlim_max) return true;
    files.rlim_cur = files.rlim_max;
    return ::setrlimit(RLIMIT_NOFILE, &files) == 0;
}

}  // namespace vmkit
