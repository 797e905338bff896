#pragma once

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/jdk/boxing.hpp>
#include <vmkit/jdk/invoke/member_name.hpp>
#include <vmkit/jdk/invoke/member_names.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

// JVMS 5.4.3.5 and 5.4.3.6. The VM resolves the parts of a constant or a call site, and Java puts them together.
namespace vmkit::jdk {

namespace invoke_linking {

using classfile::constant_tag;

/// A static method of MethodHandleNatives.
struct linker {
    std::string_view name;
    std::string_view descriptor;

    object* operator()(thread& self, std::initializer_list<value> arguments) const {
        return call_static(self, "java/lang/invoke/MethodHandleNatives", name, descriptor, arguments).reference();
    }
};

inline constexpr linker find_method_type{"findMethodHandleType",
                                         "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;"};
inline constexpr linker link_handle{
    "linkMethodHandleConstant",
    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/invoke/MethodHandle;"};
inline constexpr linker link_constant{
    "linkDynamicConstant",
    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;"};
inline constexpr linker link_site{"linkCallSite",
                                  "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
                                  "Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};
inline constexpr linker link_polymorphic{"linkMethod",
                                         "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;"
                                         "[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};

inline java_class& accessible_class(thread& self, java_class& from, std::string_view descriptor) {
    java_class& type = class_for_descriptor(self, from, descriptor);
    if (!type.is_primitive()) check_access(self, from, type);
    return type;
}

/// The MethodType for a method descriptor, or the Class for a field descriptor.
inline object* type_object(thread& self, java_class& from, std::string_view descriptor) {
    if (!descriptor.starts_with('(')) return accessible_class(self, from, descriptor).mirror();

    const rooted parameters{self, parameter_types_of(self, from, descriptor)};
    for (std::int32_t index = 0; index < length_of(self, parameters); ++index) {
        java_class& parameter = class_of_mirror(self, load_element(self, parameters, index));
        if (!parameter.is_primitive()) check_access(self, from, parameter);
    }
    const java_class& result = accessible_class(self, from, classfile::return_descriptor(descriptor));
    return find_method_type(self, {result.mirror(), parameters});
}

inline basic_type type_of_constant(const classfile::constant_pool& pool, std::uint16_t index) {
    switch (pool.tag(index)) {
    case constant_tag::integer: return basic_type::int_;
    case constant_tag::float_: return basic_type::float_;
    case constant_tag::long_: return basic_type::long_;
    case constant_tag::double_: return basic_type::double_;
    case constant_tag::dynamic: return classfile::basic_type_of(pool.dynamic(index).descriptor);
    default: return basic_type::reference;
    }
}

/// An Object[] of the constants, boxed; null if there are none.
inline object* static_arguments(thread& self, java_class& from, classfile::index_table indexes) {
    if (indexes.empty()) return nullptr;
    const auto count = static_cast<std::int32_t>(indexes.size());
    const rooted arguments{self, allocate_array(self, *self.vm.core.object_array_class, count)};
    for (std::size_t at = 0; at < indexes.size(); ++at) {
        const value constant = resolve_constant(self, from, indexes[at]);
        object* boxed = box(self, type_of_constant(from.file->pool, indexes[at]), constant);
        store_element(self, arguments, at, boxed);
    }
    return arguments;
}

/// The resolved parts of a dynamic constant or call site, in the order that the specification resolves them.
struct bootstrap_call {
    bootstrap_call(thread& self, java_class& from, const classfile::dynamic_constant& entry)
        : specifier{from.file->bootstrap_method(entry.bootstrap_index)},
          handle{self, resolve_constant(self, from, specifier.method_handle_index).reference()},
          name{self, intern(self, entry.name)},
          type{self, type_object(self, from, entry.descriptor)},
          arguments{self, static_arguments(self, from, specifier.arguments)} {}

    const classfile::bootstrap_specifier specifier;
    const rooted handle;
    const rooted name;
    const rooted type;
    const rooted arguments;
};

inline object* new_appendix_box(thread& self) { return allocate_array(self, *self.vm.core.object_array_class, 1); }

inline linked_call finish_link(thread& self, object* member_name, const rooted& appendix_box) {
    const rooted invoker{self, member_name};
    method& target = method_of_member_name(self, invoker);
    initialize_class(self, *target.holder);
    return {.target = &target, .appendix = load_element(self, appendix_box, 0), .keep_alive = invoker};
}

inline void check_reference_tag(thread& self, const java_class& from, std::uint16_t index, const java_class& named) {
    const classfile::constant_pool& pool = from.file->pool;
    const std::uint16_t member_index = pool.method_handle(index).member_index;
    const constant_tag tag = pool.tag(member_index);
    if (tag == constant_tag::field_ref || (tag == constant_tag::interface_method_ref) == named.is_interface()) return;

    const auto tag_name = [](bool of_interface) {
        return of_interface ? "CONSTANT_InterfaceMethodRef" : "CONSTANT_MethodRef";
    };
    const classfile::member_ref_constant reference = pool.member_ref(member_index);
    const std::string_view result = classfile::return_descriptor(reference.descriptor);
    throw_new(self, "java/lang/IncompatibleClassChangeError",
              formatted("Inconsistent constant pool data in classfile for class {}. Method '{} {}({})' at index {} is "
                        "{} and should be {}",
                        named.name(), classfile::external_type_name(result), reference.name,
                        classfile::external_parameter_list(reference.descriptor), index,
                        tag_name(!named.is_interface()), tag_name(named.is_interface())));
}

}  // namespace invoke_linking

VMKIT_DECL object* library17::link_method_type(thread& self, java_class& from, std::uint16_t index) {
    return invoke_linking::type_object(self, from, from.file->pool.method_type(index));
}

VMKIT_DECL object* library17::link_method_handle(thread& self, java_class& from, std::uint16_t index) {
    const classfile::method_handle_constant entry = from.file->pool.method_handle(index);
    const classfile::member_ref_constant reference = from.file->pool.member_ref(entry.member_index);
    java_class& named = resolve_class(self, from, reference.class_index);
    invoke_linking::check_reference_tag(self, from, index, named);
    resolve_handle_member(self, from, named, entry.kind, reference);

    const rooted name{self, intern(self, reference.name)};
    const rooted type{self, invoke_linking::type_object(self, from, reference.descriptor)};
    return invoke_linking::link_handle(
        self, {from.mirror(), static_cast<std::int32_t>(entry.kind), named.mirror(), name, type});
}

VMKIT_DECL value library17::link_dynamic_constant(thread& self, java_class& from, std::uint16_t index) {
    const classfile::dynamic_constant entry = from.file->pool.dynamic(index);
    const invoke_linking::bootstrap_call parts{self, from, entry};
    object* constant = invoke_linking::link_constant(
        self, {from.mirror(), index, parts.handle, parts.name, parts.type, parts.arguments});

    const basic_type type = classfile::basic_type_of(entry.descriptor);
    if (type == basic_type::reference) return constant;
    if (const std::optional<value> primitive = unbox(self, constant, type)) return *primitive;
    throw_new(self, "java/lang/InternalError",
              formatted("dynamic constant {} is not of its primitive type", entry.name));
}

VMKIT_DECL linked_call library17::link_call_site(thread& self, java_class& from, std::uint16_t index) {
    const invoke_linking::bootstrap_call parts{self, from, from.file->pool.dynamic(index)};
    const rooted appendix_box{self, invoke_linking::new_appendix_box(self)};
    object* invoker = invoke_linking::link_site(
        self, {from.mirror(), index, parts.handle, parts.name, parts.type, parts.arguments, appendix_box});
    return invoke_linking::finish_link(self, invoker, appendix_box);
}

VMKIT_DECL linked_call library17::link_polymorphic_call(thread& self, java_class& from, std::uint16_t index) {
    const classfile::member_ref_constant reference = from.file->pool.member_ref(index);
    const java_class* declaring = &resolve_class(self, from, reference.class_index);
    while (declaring->super != vm.core.object_class) declaring = declaring->super;  // MethodHandle or VarHandle.

    const rooted name{self, intern(self, reference.name)};
    const rooted type{self, invoke_linking::type_object(self, from, reference.descriptor)};
    const rooted appendix_box{self, invoke_linking::new_appendix_box(self)};
    constexpr auto kind = static_cast<std::int32_t>(classfile::reference_kind::invoke_virtual);
    object* invoker =
        invoke_linking::link_polymorphic(self, {from.mirror(), kind, declaring->mirror(), name, type, appendix_box});
    return invoke_linking::finish_link(self, invoker, appendix_box);
}

VMKIT_DECL method_handle_fields library17::method_handle_layout() const {
    return {.form = fields.method_handle_form,
            .form_entry = fields.lambda_form_entry,
            .member_method = fields.member_name_member,
            .member_selector = fields.member_name_selector};
}

}  // namespace vmkit::jdk
