#pragma once

#include <vmkit/runtime/classes/definition/candidate.hpp>

namespace vmkit::classes {

/// JVMS 5.3.5, steps 3 and 4: whether a class may extend and implement what it names.
/// Throws IncompatibleClassChangeError or IllegalAccessError.
void check_supertypes(thread& self, candidate& child);

/// JVMS 5.4.5. Throws IncompatibleClassChangeError.
void check_final_overrides(thread& self, candidate& child);

}  // namespace vmkit::classes
