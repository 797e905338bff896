#pragma once

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/reflection/raw_attributes.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>

// Java parses annotations itself, from an attribute's bytes and the constant pool.
namespace vmkit::jdk {

VMKIT_JVM_ENTRY jbyteArray JVM_GetClassAnnotations(JNIEnv* env, jclass mirror) {
    return enter_vm<jbyteArray>(env, [&](thread& self) {
        const classfile::class_file* file = class_of_handle(self, mirror).file;
        return file == nullptr ? nullptr : attribute_bytes(self, file->annotations(*file));
    });
}

VMKIT_JVM_ENTRY jbyteArray JVM_GetClassTypeAnnotations(JNIEnv* env, jclass mirror) {
    return enter_vm<jbyteArray>(env, [&](thread& self) {
        const classfile::class_file* file = class_of_handle(self, mirror).file;
        return file == nullptr ? nullptr : attribute_bytes(self, file->type_annotations(*file));
    });
}

VMKIT_JVM_ENTRY jbyteArray JVM_GetFieldTypeAnnotations(JNIEnv* env, jobject reflected) {
    return enter_vm<jbyteArray>(env, [&](thread& self) {
        const field& asked = field_of_reflected(self, target_of(reflected));
        return attribute_bytes(self, asked.holder->file->type_annotations(declaration_of(asked)));
    });
}

VMKIT_JVM_ENTRY jbyteArray JVM_GetMethodTypeAnnotations(JNIEnv* env, jobject executable) {
    return enter_vm<jbyteArray>(env, [&](thread& self) {
        const method& asked = method_of_reflected(self, target_of(executable));
        return attribute_bytes(self, asked.holder->file->type_annotations(declaration_of(asked)));
    });
}

/// The JVM_ConstantPool functions are handed the mirror back.
VMKIT_JVM_ENTRY jobject JVM_GetClassConstantPool(JNIEnv* env, jclass mirror) {
    return enter_vm<jobject>(env, [&](thread& self) -> object* {
        if (class_of_handle(self, mirror).file == nullptr) return nullptr;
        object* pool = allocate_unconstructed(self, boot_class(self, "jdk/internal/reflect/ConstantPool"));
        set_field(self, pool, "constantPoolOop", target_of(mirror));
        return pool;
    });
}

}  // namespace vmkit::jdk
