#pragma once

#include <string_view>
#include <vector>
#include <vmkit/jdk/settings/installation.hpp>
#include <vmkit/runtime/options.hpp>

namespace vmkit::jdk {

/// What JVM_GetProperties returns: the VM's own properties and the user's, each key once. libjava supplies the rest.
/// `compiler` names the JIT, and is empty for a VM that has none.
std::vector<system_property> system_properties(const options& settings, const installation& installed,
                                               std::string_view compiler);

}  // namespace vmkit::jdk
