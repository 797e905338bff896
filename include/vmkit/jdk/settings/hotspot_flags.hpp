#pragma once

#include <cstdint>
#include <string_view>

/// The -XX options that HotSpot 17 accepts. Those that it has dropped, such as UseConcMarkSweepGC, stay unknown: start
/// scripts try them to learn what a VM has.
namespace vmkit::jdk::flags {

enum class flag_type : std::uint8_t {
    boolean,
    natural,
    integer,
    real,
    text,
    obsolete,  ///< Accepted in any form.
};

/// Which -XX:+Unlock...VMOptions must come before a flag.
enum class flag_lock : std::uint8_t { none, diagnostic, experimental };

struct flag_group {
    flag_lock lock;
    flag_type type;
    std::string_view names;  ///< Each between spaces.
};

/// Null for a name that HotSpot does not know.
const flag_group* find_hotspot_flag(std::string_view name);

}  // namespace vmkit::jdk::flags
