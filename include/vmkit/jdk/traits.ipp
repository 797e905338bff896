#pragma once

#include <vmkit/jdk/library17.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::jdk {

VMKIT_DECL method_traits library17::traits_of(const method&) const { return {}; }

VMKIT_DECL field_constancy library17::constancy_of(const field&) const { return field_constancy::never; }

VMKIT_DECL java_class& library17::class_of_mirror(const object* mirror) const {
    return *mirror->at<low_ptr<java_class>>(fields.class_record);
}

}  // namespace vmkit::jdk
