#pragma once

// vmkit::precompiled holds {fmt}'s formatter, which would add seconds to each unit that compiled it again.
#if !defined(VMKIT_SEPARATE_COMPILATION) && !defined(FMT_HEADER_ONLY)
#define FMT_HEADER_ONLY
#endif
#include <fmt/core.h>

#include <string>

namespace vmkit {

std::string format_erased(fmt::string_view pattern, fmt::format_args arguments);

/// `fmt::format`, compiled once. Its name keeps it from clashing with `std::format`, which arguments would bring in.
template <class... Arguments>
std::string formatted(fmt::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
    return format_erased(pattern, fmt::make_format_args(arguments...));
}

}  // namespace vmkit
