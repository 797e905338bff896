#pragma once

#include <vmkit/embed/conversions/exact_numbers.hpp>
#include <vmkit/embed/core/assignment.hpp>
#include <vmkit/embed/core/descriptors.hpp>
#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/errors.hpp>
#include <vmkit/jdk/boxing.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::embed {
namespace detail {

inline method& boxing_method(thread& self, basic_type type) {
    std::atomic<method*>& known = state_of(self.vm).boxing_methods[static_cast<std::size_t>(type)];
    if (known.load() == nullptr) {
        java_class& wrapper = boot_class(self, jdk::wrapper_name(type));
        initialize_class(self, wrapper);
        known = wrapper.declared_method("valueOf", formatted("({})L{};", classfile::letter_of(type), wrapper.name()));
    }
    return *known.load();
}

inline value unboxed(thread& self, const object* wrapper, basic_type wanted) {
    const std::optional<value> primitive = jdk::unbox(self, wrapper, wanted);
    if (!primitive) refuse_object(wrapper, classfile::java_name_of(wanted));
    if (wanted != basic_type::float_ && wanted != basic_type::double_) return *primitive;
    const std::optional<value> whole = jdk::unbox(self, wrapper, basic_type::long_);
    return whole ? change_type(self, *whole, basic_type::long_, wanted) : *primitive;
}

}  // namespace detail

VMKIT_DECL std::string name_of(const java_class& type) {
    return type.is_array() ? name_of(*type.component) + "[]" : modified_utf8::to_utf8(type.external_name());
}

VMKIT_DECL std::string name_of_descriptor(std::string_view descriptor) {
    return modified_utf8::to_utf8(classfile::external_type_name(descriptor));
}

VMKIT_DECL java_class* supertype_named(java_class& type, std::string_view name) {
    for (java_class* ancestor = &type; ancestor != nullptr; ancestor = ancestor->super) {
        if (ancestor->name() == name) return ancestor;
        for (java_class* const implemented : ancestor->interfaces) {
            if (java_class* const found = supertype_named(*implemented, name)) return found;
        }
    }
    return nullptr;
}

VMKIT_DECL bool is_subtype_by_name(java_class& type, std::string_view descriptor) {
    if (type.is_primitive()) return classfile::basic_type_of(descriptor) == type.type;
    if (descriptor.starts_with('['))
        return type.is_array() && is_subtype_by_name(*type.component, descriptor.substr(1));
    return descriptor.starts_with('L') && supertype_named(type, classfile::class_name_of(descriptor)) != nullptr;
}

VMKIT_DECL basic_type primitive_behind(const java_class& type) {
    if (type.is_primitive() || !type.is_final()) return type.type;
    for (const char letter : std::string_view{"ZCFDBSIJ"}) {
        const basic_type wrapped = classfile::basic_type_of(letter);
        if (type.name() == jdk::wrapper_name(wrapped)) return wrapped;
    }
    return basic_type::reference;
}

VMKIT_DECL java_class& boxed_class(thread& self, java_class& type) {
    return classfile::is_primitive(type.type) ? boot_class(self, jdk::wrapper_name(type.type)) : type;
}

VMKIT_DECL void refuse_object(const object* found, std::string_view expected) {
    if (found == nullptr) throw null_error{formatted("Expected {}, but found null", expected)};
    throw conversion_error{formatted("Expected {}, but found {}", expected, name_of(class_of(found)))};
}

VMKIT_DECL object* require_named_type(object* candidate, std::string_view descriptor) {
    if (candidate == nullptr || descriptor == object_descriptor) return candidate;
    if (!is_subtype_by_name(class_of(candidate), descriptor)) refuse_object(candidate, name_of_descriptor(descriptor));
    return candidate;
}

VMKIT_DECL void refuse_assignment(const object* found, const java_class& wanted, std::string_view role) {
    const std::string demand = formatted("{} must be {}, but is ", role, name_of(wanted));
    if (found == nullptr) throw null_error{demand + "null"};
    java_class& type = class_of(found);
    const java_class* const namesake = supertype_named(type, wanted.name());
    const std::string origins =
        namesake == nullptr ? "" : formatted(" of another loader ({})", describe_origins(wanted, *namesake));
    throw conversion_error{formatted("{}{}{}", demand, name_of(type), modified_utf8::to_utf8(origins))};
}

VMKIT_DECL value change_type(thread& self, value given, basic_type from, basic_type to) {
    using enum basic_type;
    if (from == to) return given;
    if (to == void_ || (from == void_ && to == reference)) return {};
    if (from == reference) return detail::unboxed(self, given.reference(), to);
    if (to == reference) return call(self, detail::boxing_method(self, from), {given});
    if (const std::optional<value> whole = jdk::widen(given, from, long_)) {
        if (to == float_) return detail::exact_number<float>(whole->as<std::int64_t>());
        if (to == double_) return detail::exact_number<double>(whole->as<std::int64_t>());
    }
    if (const std::optional<value> widened = jdk::widen(given, from, to)) return *widened;
    throw conversion_error{
        formatted("Expected {}, but found {}", classfile::java_name_of(to), classfile::java_name_of(from))};
}

VMKIT_DECL value assign(thread& self, value given, basic_type from, java_class& to, std::string_view role) {
    if (to.is_primitive()) return change_type(self, given, from, to.type);
    if (from == basic_type::reference && is_assignable(self, given.reference(), to)) return given;
    const basic_type wrapped = primitive_behind(to);
    if (from != basic_type::reference || primitive_behind(class_of(given.reference())) != basic_type::reference) {
        given = change_type(self, change_type(self, given, from, wrapped), wrapped, basic_type::reference);
    }
    if (!is_assignable(self, given.reference(), to)) refuse_assignment(given.reference(), to, role);
    return given;
}

VMKIT_DECL value assign_unsigned_byte(thread& self, value given, basic_type from, java_class& to,
                                      std::string_view role) {
    using enum basic_type;
    const bool is_null = from == reference && given.reference() == nullptr;
    const basic_type wanted = primitive_behind(to);
    if (is_null || wanted == byte || wanted == reference) return assign(self, given, from, to, role);
    return assign(self, +change_type(self, given, from, byte).as<std::uint8_t>(), short_, to, role);
}

VMKIT_DECL bool may_convert(thread& self, java_class& from, java_class& to) {
    if (to.type == basic_type::void_ || from.type == basic_type::void_) return to.type == basic_type::void_;
    if (primitive_behind(from) != basic_type::reference && primitive_behind(to) != basic_type::reference) {
        return jdk::widen({}, primitive_behind(from), primitive_behind(to)).has_value();
    }
    if (from.is_array() && to.is_array()) return may_convert(self, *from.component, *to.component);

    const auto may_be = [&](java_class& one, java_class& other) {
        const java_class& boxed = boxed_class(self, one);
        return boxed.is_subtype_of(other) || (other.is_interface() && !boxed.is_final());
    };
    return may_be(from, to) || may_be(to, from);
}

}  // namespace vmkit::embed
