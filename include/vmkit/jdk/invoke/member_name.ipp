#pragma once

#include <vmkit/jdk/invoke/member_name.hpp>
#include <vmkit/jdk/invoke/member_names.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/jdk/stack/method_marks.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::jdk {

namespace member_descriptions {

using classfile::reference_kind;

/// `shown_class` keeps the member and the selector alive.
inline void fill(thread& self, object* member_name, const java_class& shown_class, member_flags flags,
                 member& described, interface_selector* selector) {
    const known_fields& known = fields_of(self);
    flags_of_member_name(self, member_name) = flags;
    member_name->at<low_ptr<member>>(known.member_name_member) = &described;
    member_name->at<low_ptr<interface_selector>>(known.member_name_selector) = selector;
    store_reference(self, member_name, known.member_name_class, shown_class.mirror());
}

inline reference_kind kind_of_call(const java_class& shown_class, const call_target& target) {
    if (target.resolved->is_static()) return reference_kind::invoke_static;
    if (target.how == call_target::dispatch::direct) return reference_kind::invoke_special;
    return shown_class.is_interface() ? reference_kind::invoke_interface : reference_kind::invoke_virtual;
}

inline void fill_with_call(thread& self, object* member_name, const java_class& shown_class,
                           const call_target& target) {
    method& called = *target.resolved;
    member_flags flags{called.flags |
                       (called.is_constructor() ? member_flags::is_constructor : member_flags::is_method)};
    flags.add_kind(kind_of_call(shown_class, target));
    if (has_mark(called, method_mark::caller_sensitive)) flags.bits |= member_flags::is_caller_sensitive;
    fill(self, member_name, shown_class, flags, called, target.selector);
}

}  // namespace member_descriptions

VMKIT_DECL void describe_call(thread& self, object* member_name, java_class& named, call_target target) {
    const rooted described{self, member_name};
    method& called = *target.resolved;
    if (called.is_private() || called.is_final()) target = {.resolved = &called};

    // Java sees the declaring class, unless a virtual call finds an interface's method: that stays a virtual call.
    const bool stays_virtual =
        target.how != call_target::dispatch::direct && called.holder->is_interface() && !named.is_interface();
    java_class& shown_class = stays_virtual ? named : *called.holder;
    if (target.how == call_target::dispatch::by_selector && &shown_class != &named) {
        target = virtual_target(self, shown_class, called);
    }
    member_descriptions::fill_with_call(self, described, shown_class, target);
}

VMKIT_DECL void describe_method(thread& self, object* member_name, method& described) {
    member_descriptions::fill_with_call(self, member_name, *described.holder, {.resolved = &described});
    store_reference(self, member_name, fields_of(self).member_name_name, nullptr);
    store_reference(self, member_name, fields_of(self).member_name_type, nullptr);
}

VMKIT_DECL void describe_field(thread& self, object* member_name, field& described, bool is_setter) {
    using classfile::reference_kind;
    member_flags flags{described.flags | member_flags::is_field};
    if (described.is_static()) {
        flags.add_kind(is_setter ? reference_kind::put_static : reference_kind::get_static);
    } else {
        flags.add_kind(is_setter ? reference_kind::put_field : reference_kind::get_field);
    }
    if (is_trusted_final(described)) flags.bits |= member_flags::is_trusted_final;
    member_descriptions::fill(self, member_name, *described.holder, flags, described, nullptr);
}

VMKIT_DECL method& method_of_member_name(const thread& self, const object* member_name) {
    return static_cast<method&>(*member_of_member_name(self, member_name));
}

}  // namespace vmkit::jdk
