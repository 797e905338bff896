#pragma once

#include <string>

/// What happens when the process itself faults. Only a VM under the `java` launcher takes these signals.
namespace vmkit::jdk {

/// From now on a crash prints the composition and the thread's Java stack before the signal ends the process, and a
/// fault in a mapped file becomes an InternalError. A signal that has a handler already is left alone.
void report_crashes(const std::string& composition);
bool are_crashes_reported();

}  // namespace vmkit::jdk
