#pragma once

#include <vmkit/runtime/classes/java_class.hpp>

/// How machine code can test whether an object is an instance of a class.
namespace vmkit::compiler {

/// Then one comparison of the object's class does.
inline bool has_no_subtypes(const java_class& type) {
    return type.is_array() ? has_no_subtypes(*type.component) : type.is_final() || type.is_primitive();
}

/// Otherwise the display of superclasses has the answer.
inline bool needs_type_cache(const java_class& wanted) { return !wanted.is_in_display() && !has_no_subtypes(wanted); }

}  // namespace vmkit::compiler
