#pragma once

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/classes/linking/member_resolution.hpp>
#include <vmkit/runtime/classes/linking/method_search.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/classes/pool_cache.hpp>

namespace vmkit {

namespace classes {

inline void check_final_store(thread& self, const method& user, const java_class& named, const field& target) {
    const java_class& from = *user.holder;
    const auto refuse = [&](const auto&... reason) {
        fail(self, illegal_access_error, "Update to ", target.is_static() ? "static" : "non-static", " final field ",
             named.external_name(), '.', target.name(), " attempted from a different ", reason...);
    };
    if (target.holder != &from) refuse("class (", from.external_name(), ") than the field's declaring class");
    const std::string_view initializer = target.is_static() ? "<clinit>" : "<init>";
    if (from.file->major_version >= classfile::version::java_9 && user.name() != initializer) {
        refuse("method (", user.name(), ") than the initializer method ", initializer, ' ');
    }
}

inline object* link_reference_constant(thread& self, java_class& from, std::uint16_t index) {
    using enum classfile::constant_tag;
    check_native_stack(self);  // A dynamic constant may be among its own arguments.
    library& jdk = *self.vm.jdk;
    switch (from.file->pool.tag(index)) {
    case method_type: return jdk.link_method_type(self, from, index);
    case method_handle: return jdk.link_method_handle(self, from, index);
    case dynamic: return jdk.link_dynamic_constant(self, from, index).reference();
    default: return jdk.intern_string(self, from.file->pool.string(index));
    }
}

inline value resolve_primitive_dynamic_constant(thread& self, java_class& from, std::uint16_t index) {
    return pool_cache{self, from}.get<value>(index, [&]() -> value& {
        check_native_stack(self);
        return from.owner->arena().make<value>(self.vm.jdk->link_dynamic_constant(self, from, index));
    });
}

}  // namespace classes

VMKIT_DECL java_class& resolve_class(thread& self, java_class& from, std::uint16_t index) {
    if (index == from.file->this_class_index) return from;
    return classes::pool_cache{self, from}.get<java_class>(index, [&]() -> java_class& {
        const std::string_view name = from.file->pool.class_name(index);
        if (name == from.file->name()) return from;
        java_class& found = require_class_for(self, from, name);
        check_access(self, from, found);
        return found;
    });
}

VMKIT_DECL field& resolve_field(thread& self, method& user, std::uint16_t index, bool is_static, bool is_store) {
    java_class& from = *user.holder;
    java_class& named = resolve_class(self, from, from.file->pool.member_class_index(index));
    field& resolved = classes::pool_cache{self, from}.get<field>(index, [&]() -> field& {
        const classfile::member_ref_constant reference = from.file->pool.member_ref(index);
        return resolve_field(self, {&from}, named, reference.name, reference.descriptor);
    });
    if (resolved.is_static() != is_static) {
        classes::fail(self, classes::class_change_error, "Expected {} field {}.{}", is_static ? "static" : "non-static",
                      named.external_name(), resolved.name());
    }
    if (is_store && resolved.is_final()) classes::check_final_store(self, user, named, resolved);
    return resolved;
}

VMKIT_DECL call_target resolve_call(thread& self, java_class& from, std::uint16_t index, invoke_kind kind) {
    using enum call_target::dispatch;
    java_class& named = resolve_class(self, from, from.file->pool.member_class_index(index));
    classes::check_named_kind(self, named, kind);
    if (named.is_interface() != (from.file->pool.tag(index) == classfile::constant_tag::interface_method_ref)) {
        const classfile::member_ref_constant reference = from.file->pool.member_ref(index);
        classes::fail(self, classes::class_change_error, "Method {} must be {} constant",
                      classes::quote_method(named, reference.name, reference.descriptor),
                      named.is_interface() ? "InterfaceMethodref" : "Methodref");
    }
    method& resolved = classes::pool_cache{self, from}.get<method>(index, [&]() -> method& {
        const classfile::member_ref_constant reference = from.file->pool.member_ref(index);
        return classes::resolve_method(self, {&from}, named, reference.name, reference.descriptor);
    });

    const call_target target = classes::link_call(self, {&from}, named, resolved, kind);
    if (kind == invoke_kind::interface_call && target.how != by_selector) {
        // The method is private or Object's. The verifier leaves it to the selector to check the receiver.
        return {by_selector, &resolved, &classes::selector_for(self, named, resolved)};
    }
    if (kind == invoke_kind::special_call && from.is_interface() && !resolved.is_constructor()) {
        // The verifier lets any object pass for an instance of `from`.
        return {by_selector, target.resolved, &classes::selector_for(self, from, *target.resolved, true)};
    }
    if (target.how == by_vtable && named.is_final() && !resolved.is_abstract()) return {direct, &resolved};
    return target;
}

VMKIT_DECL value resolve_constant(thread& self, java_class& from, std::uint16_t index) {
    using enum classfile::constant_tag;
    const classfile::constant_pool& pool = from.file->pool;
    switch (pool.tag(index)) {
    case integer: return pool.int_value(index);
    case float_: return pool.float_value(index);
    case long_: return pool.long_value(index);
    case double_: return pool.double_value(index);
    case dynamic:
        if (classfile::basic_type_of(pool.dynamic(index).descriptor) == basic_type::reference) break;
        return classes::resolve_primitive_dynamic_constant(self, from, index);
    default: break;
    }
    return resolve_reference_constant(self, from, index);
}

VMKIT_DECL root_cell& resolve_reference_constant(thread& self, java_class& from, std::uint16_t index) {
    if (from.file->pool.tag(index) == classfile::constant_tag::class_) {
        return *resolve_class(self, from, index).mirror_cell;
    }
    return classes::pool_cache{self, from}.get<root_cell>(index, [&]() -> root_cell& {
        return from.owner->add_root(classes::link_reference_constant(self, from, index));
    });
}

}  // namespace vmkit
