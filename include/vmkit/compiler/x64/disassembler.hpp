#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <vmkit/support/address.hpp>

namespace vmkit::compiler::x64 {

/// One line for each instruction, in Intel's syntax, as if the bytes stood at `start`.
///
/// It loads Capstone, which nothing else needs, and throws std::runtime_error if that is not installed.
std::string disassemble(std::span<const std::uint8_t> bytes, address start);

}  // namespace vmkit::compiler::x64
