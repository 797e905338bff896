#pragma once

#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/events.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::events {

VMKIT_DECL std::string class_name::text() const {
    std::string spelled = classfile::external_class_name(internal);
    if (is_hidden) spelled[spelled.rfind('+')] = '/';
    return modified_utf8::to_utf8(spelled);
}

VMKIT_DECL std::string method_name::text() const {
    return formatted("{}::{}", holder.text(), modified_utf8::to_utf8(name));
}

VMKIT_DECL std::string code_name::text(bool counts) const {
    return formatted("{}{} [{}{}", method.text(), loop ? formatted(" @ {}", *loop) : "", backend,
                     counts ? ", counting]" : "]");
}

VMKIT_DECL std::string name_of(const loader& named) { return modified_utf8::to_utf8(named.name_and_id()); }

}  // namespace vmkit::events
