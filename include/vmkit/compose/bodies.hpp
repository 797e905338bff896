#pragma once

// Every .ipp file of the kit, for programs that do not link vmkit::precompiled. `./dev format` writes this list.

#ifndef VMKIT_SEPARATE_COMPILATION
#include <vmkit/jdk/command_line.ipp>
#include <vmkit/jdk/installation.ipp>
#include <vmkit/jdk/system_properties.ipp>
#include <vmkit/support/machine_resources.ipp>
#endif
