#pragma once

#if !defined(__linux__) || !defined(__x86_64__)
#error "vmkit runs on Linux x86-64 only"
#endif

/// Marks a definition in an .ipp file. Such files are part of <vmkit/vm.hpp>, unless VMKIT_SEPARATE_COMPILATION says
/// that the program links them from vmkit::precompiled.
#ifdef VMKIT_SEPARATE_COMPILATION
#define VMKIT_DECL
#else
#define VMKIT_DECL inline
#endif

namespace vmkit {

#if defined(__SANITIZE_ADDRESS__)
constexpr bool has_address_sanitizer = true;
#elif defined(__clang__)
constexpr bool has_address_sanitizer = __has_feature(address_sanitizer);
#else
constexpr bool has_address_sanitizer = false;
#endif

}  // namespace vmkit
