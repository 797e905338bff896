#pragma once

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::events {

/// Adds the listeners that write -Xlog and -XX:+PrintCompilation, as the options ask. Their lines have the form of
/// HotSpot's, so that its tools read them.
void add_logs(runtime& vm);

}  // namespace vmkit::events
