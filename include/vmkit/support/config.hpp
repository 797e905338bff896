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
