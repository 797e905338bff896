#pragma once

#include <array>

#include <vmkit/jdk/classes/class_queries.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>

// jdk.internal.reflect.ConstantPool. Its `constantPoolOop` is the class's mirror.
namespace vmkit::jdk {

namespace pool_reflection {

using tag = classfile::constant_tag;

/// The tags from `first` to `last`.
struct tag_range {
    tag first;
    tag last = first;
};

inline constexpr tag_range any_entry{tag::invalid, tag::package};
inline constexpr tag_range any_member{tag::field_ref, tag::interface_method_ref};
inline constexpr tag_range any_method{tag::method_ref, tag::interface_method_ref};

/// An entry whose index is in bounds.
struct entry {
    thread& self;
    java_class& user;
    const classfile::constant_pool& pool;
    std::uint16_t index;

    void require(tag_range expected) const {
        if (pool.tag(index) >= expected.first && pool.tag(index) <= expected.last) return;
        throw_new(self, "java/lang/IllegalArgumentException", "Wrong type at constant pool index");
    }

    /// The index in the entry's second half.
    std::uint16_t second_index() const { return classfile::read_u2(pool.entry(index, pool.tag(index)) + 2); }
};

template <class Result, class Body>
Result read(JNIEnv* env, jobject mirror, jint index, tag_range expected, Body body) {
    return ask_class<Result>(env, mirror, [&](thread& self, java_class& user) {
        if (index <= 0 || static_cast<std::size_t>(index) >= user.file->pool.size()) {
            throw_new(self, "java/lang/IllegalArgumentException", "Constant pool index out of bounds");
        }
        const entry asked{self, user, user.file->pool, static_cast<std::uint16_t>(index)};
        asked.require(expected);
        return body(asked);
    });
}

enum class loading : bool { never, if_needed };

/// Null if it is not loaded, and may not be.
inline java_class* class_at(const entry& from, std::uint16_t index, loading mode) {
    if (mode == loading::if_needed || index == from.user.file->this_class_index) {
        return &resolve_class(from.self, from.user, index);
    }
    return find_loaded_class(*from.user.defining_loader, from.pool.class_name(index));
}

inline jclass read_class(JNIEnv* env, jobject mirror, jint index, loading mode) {
    return read<jclass>(env, mirror, index, {tag::class_}, [&](const entry& asked) {
        const java_class* const found = class_at(asked, asked.index, mode);
        return found != nullptr ? found->mirror() : nullptr;
    });
}

inline jobject read_method(JNIEnv* env, jobject mirror, jint index, loading mode) {
    return read<jobject>(env, mirror, index, any_method, [&](const entry& asked) -> object* {
        const classfile::member_ref_constant named = asked.pool.member_ref(asked.index);
        const java_class* const holder = class_at(asked, named.class_index, mode);
        if (holder == nullptr) return nullptr;
        if (method* found = find_method(*holder, named.name, named.descriptor))
            return reflect_method(asked.self, *found);
        throw_new(asked.self, "java/lang/RuntimeException", "Unable to look up method in target class");
    });
}

inline jobject read_field(JNIEnv* env, jobject mirror, jint index, loading mode) {
    return read<jobject>(env, mirror, index, {tag::field_ref}, [&](const entry& asked) -> object* {
        const classfile::member_ref_constant named = asked.pool.member_ref(asked.index);
        const java_class* const holder = class_at(asked, named.class_index, mode);
        if (holder == nullptr) return nullptr;
        if (field* found = find_field(*holder, named.name, named.descriptor)) return reflect_field(asked.self, *found);
        throw_new(asked.self, "java/lang/RuntimeException", "Unable to look up field in target class");
    });
}

VMKIT_JVM_ENTRY jint JVM_ConstantPoolGetSize(JNIEnv* env, jobject, jobject mirror) {
    return ask_class<jint>(env, mirror, [](thread&, java_class& user) { return user.file->pool.size(); });
}

VMKIT_JVM_ENTRY jbyte JVM_ConstantPoolGetTagAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jbyte>(env, mirror, index, any_entry, [](const entry& asked) { return asked.pool.tag(asked.index); });
}

VMKIT_JVM_ENTRY jclass JVM_ConstantPoolGetClassAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read_class(env, mirror, index, loading::if_needed);
}

VMKIT_JVM_ENTRY jclass JVM_ConstantPoolGetClassAtIfLoaded(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read_class(env, mirror, index, loading::never);
}

VMKIT_JVM_ENTRY jobject JVM_ConstantPoolGetMethodAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read_method(env, mirror, index, loading::if_needed);
}

VMKIT_JVM_ENTRY jobject JVM_ConstantPoolGetMethodAtIfLoaded(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read_method(env, mirror, index, loading::never);
}

VMKIT_JVM_ENTRY jobject JVM_ConstantPoolGetFieldAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read_field(env, mirror, index, loading::if_needed);
}

VMKIT_JVM_ENTRY jobject JVM_ConstantPoolGetFieldAtIfLoaded(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read_field(env, mirror, index, loading::never);
}

VMKIT_JVM_ENTRY jobjectArray JVM_ConstantPoolGetMemberRefInfoAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jobjectArray>(env, mirror, index, any_member, [](const entry& asked) {
        const classfile::member_ref_constant named = asked.pool.member_ref(asked.index);
        return new_text_array(asked.self, std::array{named.class_name, named.name, named.descriptor});
    });
}

VMKIT_JVM_ENTRY jobjectArray JVM_ConstantPoolGetNameAndTypeRefInfoAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jobjectArray>(env, mirror, index, {tag::name_and_type}, [](const entry& asked) {
        const classfile::name_and_type_constant named = asked.pool.name_and_type(asked.index);
        return new_text_array(asked.self, std::array{named.name, named.descriptor});
    });
}

VMKIT_JVM_ENTRY jint JVM_ConstantPoolGetClassRefIndexAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jint>(env, mirror, index, any_member,
                      [](const entry& asked) { return asked.pool.member_ref(asked.index).class_index; });
}

VMKIT_JVM_ENTRY jint JVM_ConstantPoolGetNameAndTypeRefIndexAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jint>(env, mirror, index, any_entry, [](const entry& asked) {
        if (asked.pool.tag(asked.index) != tag::invoke_dynamic) asked.require(any_member);
        return asked.second_index();
    });
}

VMKIT_JVM_ENTRY jint JVM_ConstantPoolGetIntAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jint>(env, mirror, index, {tag::integer},
                      [](const entry& asked) { return asked.pool.int_value(asked.index); });
}

VMKIT_JVM_ENTRY jlong JVM_ConstantPoolGetLongAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jlong>(env, mirror, index, {tag::long_},
                       [](const entry& asked) { return asked.pool.long_value(asked.index); });
}

VMKIT_JVM_ENTRY jfloat JVM_ConstantPoolGetFloatAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jfloat>(env, mirror, index, {tag::float_},
                        [](const entry& asked) { return asked.pool.float_value(asked.index); });
}

VMKIT_JVM_ENTRY jdouble JVM_ConstantPoolGetDoubleAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jdouble>(env, mirror, index, {tag::double_},
                         [](const entry& asked) { return asked.pool.double_value(asked.index); });
}

VMKIT_JVM_ENTRY jstring JVM_ConstantPoolGetStringAt(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jstring>(env, mirror, index, {tag::string},
                         [](const entry& asked) { return intern(asked.self, asked.pool.string(asked.index)); });
}

VMKIT_JVM_ENTRY jstring JVM_ConstantPoolGetUTF8At(JNIEnv* env, jobject, jobject mirror, jint index) {
    return read<jstring>(env, mirror, index, {tag::utf8},
                         [](const entry& asked) { return new_string(asked.self, asked.pool.utf8(asked.index)); });
}

}  // namespace pool_reflection

}  // namespace vmkit::jdk
