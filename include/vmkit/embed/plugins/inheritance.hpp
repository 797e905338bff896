#pragma once

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::embed::plugins {

/// A thread that is made during a call inherits the version's loader, as its context loader and in its access control
/// context. So a worker of a shared pool would keep the version for good. This takes the loader from each live thread
/// that runs none of the version's code, and gives it `replacement`. The world is stopped.
void disinherit_threads(thread& self, object* old_loader, object* replacement);

}  // namespace vmkit::embed::plugins
