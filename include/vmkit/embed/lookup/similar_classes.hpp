#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::embed {

/// The names near one that a loader could not find: of the class files in its package, and of the loaded classes.
/// The thread is running.
std::vector<std::string> similar_classes(thread& self, loader& asked, std::string_view name);

}  // namespace vmkit::embed
