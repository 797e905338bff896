#pragma once

#include <string>

#include <vmkit/jdk/invoke/member_name.hpp>
#include <vmkit/jdk/invoke/polymorphic.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::jdk {

namespace member_resolution {

using classfile::reference_kind;

/// The mode of MethodHandles.publicLookup, whose lookup class says nothing about loaders.
inline constexpr std::int32_t unconditional_mode = 0x20;

/// What an unresolved MemberName asks for.
struct request {
    java_class& named;
    std::string name;
    std::string descriptor;
    member_flags flags;
    accessor asking;
    /// Failure will be silent, so an exception is not worth building. Java probes for many methods that do not exist.
    bool is_speculative;
};

inline void append_descriptor(std::string& text, const java_class& type) {
    if (type.is_primitive()) {
        text += classfile::letter_of(type.type);
    } else if (type.is_array()) {
        text += type.name();
    } else {
        text.append(1, 'L').append(type.name()).append(1, ';');
    }
}

/// `type` is a String, a Class or a MethodType. Collects only if it throws.
inline std::string descriptor_of(thread& self, const object* type) {
    const java_class& form = class_of(type);
    if (&form == self.vm.core.string_class) return text_of(self, type);

    std::string text;
    if (&form == self.vm.core.class_class) {
        append_descriptor(text, class_of_mirror(self, type));
        return text;
    }
    if (form.name() != "java/lang/invoke/MethodType") throw_new(self, "java/lang/InternalError", "unrecognized type");

    const object* parameters = get_field(self, type, "ptypes").reference();
    text += '(';
    for (std::int32_t index = 0; index < length_of(self, parameters); ++index) {
        append_descriptor(text, class_of_mirror(self, load_element(self, parameters, index)));
    }
    text += ')';
    append_descriptor(text, class_of_mirror(self, get_field(self, type, "rtype").reference()));
    return text;
}

inline request read_request(thread& self, const object* member_name, const object* caller, std::int32_t lookup_mode,
                            bool is_speculative) {
    const known_fields& known = fields_of(self);
    const object* mirror = load_reference(self, member_name, known.member_name_class);
    const object* name = load_reference(self, member_name, known.member_name_name);
    const object* type = load_reference(self, member_name, known.member_name_type);
    if (mirror == nullptr || name == nullptr || type == nullptr) {
        throw_new(self, "java/lang/IllegalArgumentException", "nothing to resolve");
    }

    java_class& named = class_of_mirror(self, mirror);
    const member_flags flags = flags_of_member_name(self, member_name);
    const accessor asking{.from = caller == nullptr ? nullptr : &class_of_mirror(self, caller),
                          .checks_access = !flags.has(member_flags::is_field),
                          .checks_loader_constraints = (lookup_mode & unconditional_mode) == 0};
    return {named.is_array() ? *self.vm.core.object_class : named,
            text_of(self, name),
            descriptor_of(self, type),
            flags,
            asking,
            is_speculative};
}

inline invoke_kind invoke_kind_of(reference_kind kind) {
    switch (kind) {
    case reference_kind::invoke_static: return invoke_kind::static_call;
    case reference_kind::invoke_virtual: return invoke_kind::virtual_call;
    case reference_kind::invoke_interface: return invoke_kind::interface_call;
    default: return invoke_kind::special_call;
    }
}

// Each of these throws a LinkageError that says what is wrong, or returns false where there is nothing to say.

inline bool resolve_as_field(thread& self, const rooted& member_name, const request& asked) {
    if (asked.is_speculative && find_field(asked.named, asked.name, asked.descriptor) == nullptr) return false;
    field& found = resolve_field(self, asked.asking, asked.named, asked.name, asked.descriptor);
    describe_field(self, member_name, found, asked.flags.kind() >= reference_kind::put_field);
    return true;
}

inline bool resolve_as_call(thread& self, const rooted& member_name, const request& asked) {
    if (asked.name == "<clinit>" || (asked.name == "<init>") != asked.flags.has(member_flags::is_constructor)) {
        return false;
    }
    const invoke_kind kind = invoke_kind_of(asked.flags.kind());
    call_target target;
    if (const method* polymorphic = polymorphic_method(asked.named, asked.name)) {
        // The public ones have no method to stand for: Java makes their MemberNames itself.
        if (polymorphic->is_public() || polymorphic->is_static() != (kind == invoke_kind::static_call)) return false;
        target.resolved = &linker_method(self, asked.name, erased_descriptor(asked.descriptor));
    } else {
        if (asked.is_speculative && find_method(asked.named, asked.name, asked.descriptor) == nullptr) return false;
        target = resolve_call(self, asked.asking, asked.named, asked.name, asked.descriptor, kind);
    }
    describe_call(self, member_name, asked.named, target);
    return true;
}

inline bool resolve(thread& self, const rooted& member_name, const request& asked) {
    if (asked.named.is_primitive()) return false;
    link_class(self, asked.named);
    try {
        const bool is_field = asked.flags.has(member_flags::is_field);
        return is_field ? resolve_as_field(self, member_name, asked) : resolve_as_call(self, member_name, asked);
    } catch (const java_exception&) {
        if (!asked.is_speculative || !exception_is(self, "java/lang/LinkageError")) throw;
        take_exception(self);
        return false;
    }
}

}  // namespace member_resolution

VMKIT_DECL object* resolve_member_name(thread& self, object* member_name, object* caller, std::int32_t lookup_mode,
                                       bool is_speculative) {
    const bool is_field = flags_of_member_name(self, require_non_null(self, member_name)).has(member_flags::is_field);
    if (!is_field && member_of_member_name(self, member_name) != nullptr) return member_name;

    const rooted resolving{self, member_name};
    const auto asked = member_resolution::read_request(self, member_name, caller, lookup_mode, is_speculative);
    if (member_resolution::resolve(self, resolving, asked)) return resolving;
    if (is_speculative) return nullptr;
    if (is_field) throw_new(self, "java/lang/NoSuchFieldError", "field resolution failed");
    throw_new(self, "java/lang/NoSuchMethodError", "method resolution failed");
}

VMKIT_DECL void resolve_handle_member(thread& self, java_class& from, java_class& named, classfile::reference_kind kind,
                                      const classfile::member_ref_constant& reference) {
    if (named.is_array() || polymorphic_method(named, reference.name) != nullptr) return;
    link_class(self, named);
    if (kind <= classfile::reference_kind::put_static) {
        resolve_field(self, {.from = &from, .checks_access = false}, named, reference.name, reference.descriptor);
    } else {
        resolve_call(self, {&from}, named, reference.name, reference.descriptor,
                     member_resolution::invoke_kind_of(kind));
    }
}

}  // namespace vmkit::jdk
