#pragma once

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::jdk {

/// -XX:+PrintNMTStatistics, if it is given: what the VM's parts hold now, and the most that they have held.
void print_memory_report(const runtime& vm);

}  // namespace vmkit::jdk
