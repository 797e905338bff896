#pragma once

#include <cstdint>

namespace vmkit::classfile {

// JVMS 4.1, 4.5 and 4.6. Classes, fields and methods give different meanings to some of the bits.
inline constexpr std::uint16_t acc_public = 0x0001;
inline constexpr std::uint16_t acc_private = 0x0002;
inline constexpr std::uint16_t acc_protected = 0x0004;
inline constexpr std::uint16_t acc_static = 0x0008;
inline constexpr std::uint16_t acc_final = 0x0010;
inline constexpr std::uint16_t acc_super = 0x0020;
inline constexpr std::uint16_t acc_synchronized = 0x0020;
inline constexpr std::uint16_t acc_volatile = 0x0040;
inline constexpr std::uint16_t acc_bridge = 0x0040;
inline constexpr std::uint16_t acc_transient = 0x0080;
inline constexpr std::uint16_t acc_varargs = 0x0080;
inline constexpr std::uint16_t acc_native = 0x0100;
inline constexpr std::uint16_t acc_interface = 0x0200;
inline constexpr std::uint16_t acc_abstract = 0x0400;
inline constexpr std::uint16_t acc_strict = 0x0800;
inline constexpr std::uint16_t acc_synthetic = 0x1000;
inline constexpr std::uint16_t acc_annotation = 0x2000;
inline constexpr std::uint16_t acc_enum = 0x4000;
inline constexpr std::uint16_t acc_module = 0x8000;

// The bits that have a meaning. The reader clears the others.
inline constexpr std::uint16_t class_modifiers = 0x7631;
inline constexpr std::uint16_t field_modifiers = 0x50df;
inline constexpr std::uint16_t method_modifiers = 0x1dff;
inline constexpr std::uint16_t inner_class_modifiers = class_modifiers | acc_private | acc_protected | acc_static;

}  // namespace vmkit::classfile
