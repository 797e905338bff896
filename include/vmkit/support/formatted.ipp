#pragma once

#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit {

VMKIT_DECL std::string format_erased(fmt::string_view pattern, fmt::format_args arguments) {
    return fmt::vformat(pattern, arguments);
}

}  // namespace vmkit
