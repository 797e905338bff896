#pragma once

#include <memory>

#include <vmkit/compiler/backend.hpp>

namespace vmkit::compiler::x64 {

std::unique_ptr<backend> make_baseline_backend();

}  // namespace vmkit::compiler::x64
