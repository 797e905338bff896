#pragma once

#include <string>

#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::embed::plugins {

/// A shortest chain of strong references from a root to a ClassLoader, in modified UTF-8. Empty if there is none.
/// The world is stopped. It takes 16 bytes for each object that is nearer to a root.
std::string describe_chain_to(thread& self, object* class_loader);

}  // namespace vmkit::embed::plugins
