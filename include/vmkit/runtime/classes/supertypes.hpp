#pragma once

#include <vmkit/runtime/java_class.hpp>

namespace vmkit::classes {

/// JVMS 5.3.5, steps 3 and 4: whether a class may extend and implement what it names.
/// Throws IncompatibleClassChangeError or IllegalAccessError.
void check_supertypes(thread& self, java_class& type);

/// JVMS 5.4.5. Throws IncompatibleClassChangeError.
void check_final_overrides(thread& self, const java_class& type);

}  // namespace vmkit::classes
