#pragma once

#include <memory>

#include <vmkit/embed/jvm.hpp>

namespace expr {

/// The command line's VM. It is composed in a unit of its own, so that only that unit pays for the policies.
std::shared_ptr<vmkit::embed::jvm> boot();

}  // namespace expr
