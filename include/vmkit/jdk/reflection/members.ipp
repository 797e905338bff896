#pragma once

#include <algorithm>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/reflection/raw_attributes.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::jdk {

namespace reflected_members {

// The constructors that the library keeps for the VM.
inline constexpr std::string_view method_constructor =
    "(Ljava/lang/Class;Ljava/lang/String;[Ljava/lang/Class;Ljava/lang/Class;[Ljava/lang/Class;IILjava/lang/String;"
    "[B[B[B)V";
inline constexpr std::string_view constructor_constructor =
    "(Ljava/lang/Class;[Ljava/lang/Class;[Ljava/lang/Class;IILjava/lang/String;[B[B)V";
inline constexpr std::string_view field_constructor =
    "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/Class;IZILjava/lang/String;[B)V";
inline constexpr std::string_view parameter_constructor = "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V";

/// A new array of `count` elements, which calls of `next()` make in turn.
template <class Next>
object* generate_array(thread& self, java_class& element_class, std::size_t count, Next next) {
    const java_class& array_class = array_class_of(self, element_class);
    const rooted array{self, allocate_array(self, array_class, static_cast<std::int32_t>(count))};
    for (std::size_t index = 0; index < count; ++index) {
        object* element = next(index);
        store_element(self, array, index, element);
    }
    return array;
}

inline object* exception_types(thread& self, const method& thrower) {
    const classfile::index_table listed = thrower.holder->file->exceptions(declaration_of(thrower));
    return generate_array(self, *self.vm.core.class_class, listed.size(), [&](std::size_t index) {
        return resolve_class(self, *thrower.holder, listed[index]).mirror();
    });
}

template <class Member>
object* generic_signature(thread& self, const Member& declared) {
    const std::optional<std::string_view> signature = declared.holder->file->signature(declaration_of(declared));
    return signature ? new_string(self, *signature) : nullptr;
}

template <class Member>
Member& member_in_slot(thread& self, const object* reflected, std::span<Member> java_class::* members) {
    java_class& holder = class_of_mirror(self, get_field(self, reflected, "clazz").reference());
    return (holder.*members)[get_field(self, reflected, "slot").as<std::uint16_t>()];
}

inline object* reflect(thread& self, method& declared) { return reflect_method(self, declared); }
inline object* reflect(thread& self, field& declared) { return reflect_field(self, declared); }

/// The members of a class that pass `is_of_kind`, in the order of its class file.
template <class Member, class Filter>
jobjectArray list(JNIEnv* env, jclass mirror, std::span<Member> java_class::* members, bool public_only,
                  std::string_view element_class, Filter is_of_kind) {
    return enter_vm<jobjectArray>(env, [&](thread& self) {
        java_class& holder = class_of_handle(self, mirror);
        if (holder.file != nullptr) link_class(self, holder);

        const std::span<Member> all = holder.*members;
        const auto is_listed = [&](const Member& each) {
            return is_of_kind(each) && (each.is_public() || !public_only);
        };
        const auto count = static_cast<std::size_t>(std::count_if(all.begin(), all.end(), is_listed));
        auto next = all.begin();
        return generate_array(self, boot_class(self, element_class), count, [&](std::size_t) {
            next = std::find_if(next, all.end(), is_listed);
            return reflect(self, *next++);
        });
    });
}

inline object* parameter_name(thread& self, const classfile::constant_pool& pool, std::uint16_t index) {
    if (index == 0) return nullptr;
    if (pool.tag(index) != classfile::constant_tag::utf8) {
        throw_new(self, "java/lang/IllegalArgumentException",
                  index < pool.size() ? "Wrong type at constant pool index" : "Constant pool index out of bounds");
    }
    return new_string(self, pool.utf8(index));
}

}  // namespace reflected_members

VMKIT_DECL object* parameter_types_of(thread& self, const java_class& user, std::string_view descriptor) {
    auto parameter = classfile::parameters{descriptor}.begin();
    const auto next_type = [&](std::size_t) {
        const java_class& type = class_for_descriptor(self, user, *parameter);
        ++parameter;
        return type.mirror();
    };
    return reflected_members::generate_array(self, *self.vm.core.class_class, classfile::parameter_count(descriptor),
                                             next_type);
}

VMKIT_DECL object* reflect_method(thread& self, method& reflected) {
    using namespace reflected_members;
    const java_class& holder = *reflected.holder;
    const classfile::class_file& file = *holder.file;
    const classfile::member& declaration = declaration_of(reflected);

    const rooted mirror{self, holder.mirror()};
    const rooted parameter_types{self, parameter_types_of(self, holder, reflected.descriptor())};
    const rooted exceptions{self, exception_types(self, reflected)};
    const rooted signature{self, generic_signature(self, reflected)};
    const rooted annotations{self, attribute_bytes(self, file.annotations(declaration))};
    const rooted parameter_annotations{self, attribute_bytes(self, file.parameter_annotations(declaration))};
    if (reflected.is_constructor()) {
        return construct(self, "java/lang/reflect/Constructor", constructor_constructor,
                         {mirror, parameter_types, exceptions, reflected.flags, reflected.index, signature, annotations,
                          parameter_annotations});
    }

    const std::string_view result = classfile::return_descriptor(reflected.descriptor());
    const rooted result_type{self, class_for_descriptor(self, holder, result).mirror()};
    const rooted name{self, intern(self, reflected.name())};
    const rooted annotation_default{self, attribute_bytes(self, file.annotation_default(declaration))};
    return construct(self, "java/lang/reflect/Method", method_constructor,
                     {mirror, name, parameter_types, result_type, exceptions, reflected.flags, reflected.index,
                      signature, annotations, parameter_annotations, annotation_default});
}

VMKIT_DECL object* reflect_field(thread& self, field& reflected) {
    const java_class& holder = *reflected.holder;
    const rooted mirror{self, holder.mirror()};
    const rooted name{self, intern(self, reflected.name())};
    const rooted type{self, class_for_descriptor(self, holder, reflected.descriptor()).mirror()};
    const rooted signature{self, reflected_members::generic_signature(self, reflected)};
    const rooted annotations{self, attribute_bytes(self, holder.file->annotations(declaration_of(reflected)))};
    return construct(
        self, "java/lang/reflect/Field", reflected_members::field_constructor,
        {mirror, name, type, reflected.flags, is_trusted_final(reflected), reflected.index, signature, annotations});
}

VMKIT_DECL method& method_of_reflected(thread& self, object* executable) {
    return reflected_members::member_in_slot(self, executable, &java_class::methods);
}

VMKIT_DECL field& field_of_reflected(thread& self, object* reflected) {
    return reflected_members::member_in_slot(self, reflected, &java_class::fields);
}

VMKIT_DECL bool is_trusted_final(const field& asked) {
    const java_class& holder = *asked.holder;
    if (!asked.is_final()) return false;
    if (asked.is_static() || holder.is_hidden) return true;
    return holder.is_final() && holder.file->super_name() == "java/lang/Record" && holder.file->has_record_attribute();
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetClassDeclaredFields(JNIEnv* env, jclass mirror, jboolean public_only) {
    return reflected_members::list(env, mirror, &java_class::fields, public_only != 0, "java/lang/reflect/Field",
                                   [](const field&) { return true; });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetClassDeclaredMethods(JNIEnv* env, jclass mirror, jboolean public_only) {
    return reflected_members::list(env, mirror, &java_class::methods, public_only != 0, "java/lang/reflect/Method",
                                   [](const method& each) { return !each.name().starts_with('<'); });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetClassDeclaredConstructors(JNIEnv* env, jclass mirror, jboolean public_only) {
    return reflected_members::list(env, mirror, &java_class::methods, public_only != 0, "java/lang/reflect/Constructor",
                                   [](const method& each) { return each.is_constructor(); });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetMethodParameters(JNIEnv* env, jobject executable) {
    return enter_vm<jobjectArray>(env, [&](thread& self) -> object* {
        const method& asked = method_of_reflected(self, target_of(executable));
        const classfile::class_file& file = *asked.holder->file;
        const auto rows = file.method_parameters(declaration_of(asked));
        if (!rows) return nullptr;

        java_class& parameter_class = boot_class(self, "java/lang/reflect/Parameter");
        return reflected_members::generate_array(self, parameter_class, rows->size(), [&](std::size_t index) {
            const classfile::method_parameter row = (*rows)[index];
            object* name = reflected_members::parameter_name(self, file.pool, row.name_index);
            return construct(self, parameter_class, reflected_members::parameter_constructor,
                             {name, row.flags, target_of(executable), static_cast<std::int32_t>(index)});
        });
    });
}

}  // namespace vmkit::jdk
