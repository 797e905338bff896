#pragma once

#include <vector>

#include <vmkit/jdk/classes/class_queries.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/objects/objects.hpp>

// What java.lang.Class asks about a class alone.
namespace vmkit::jdk {

VMKIT_DECL std::int32_t modifiers_of(const java_class& type) {
    using namespace classfile;
    if (type.is_array()) {
        return (modifiers_of(*type.component) & (acc_public | acc_protected | acc_private)) | acc_abstract | acc_final;
    }
    if (type.file == nullptr) return type.flags & ~acc_super;
    std::atomic<std::int16_t>& known = type.linkage->source_modifiers;
    if (known.load(std::memory_order_relaxed) < 0) {
        const std::optional<inner_class> row = own_inner_class_row(type);
        const int flags = (row ? row->flags & inner_class_modifiers : type.flags) & ~acc_super & 0x7FFF;
        known.store(static_cast<std::int16_t>(flags), std::memory_order_relaxed);
    }
    return known.load(std::memory_order_relaxed);
}

VMKIT_JVM_ENTRY jboolean JVM_IsInterface(JNIEnv* env, jclass mirror) {
    return ask_class<jboolean>(env, mirror, [](thread&, java_class& type) { return type.is_interface(); });
}

VMKIT_JVM_ENTRY jboolean JVM_IsArrayClass(JNIEnv* env, jclass mirror) {
    return ask_class<jboolean>(env, mirror, [](thread&, java_class& type) { return type.is_array(); });
}

VMKIT_JVM_ENTRY jboolean JVM_IsPrimitiveClass(JNIEnv* env, jclass mirror) {
    return ask_class<jboolean>(env, mirror, [](thread&, java_class& type) { return type.is_primitive(); });
}

VMKIT_JVM_ENTRY jboolean JVM_IsHiddenClass(JNIEnv* env, jclass mirror) {
    return ask_class<jboolean>(env, mirror, [](thread&, java_class& type) { return type.is_hidden; });
}

VMKIT_JVM_ENTRY jint JVM_GetClassModifiers(JNIEnv* env, jclass mirror) {
    return ask_class<jint>(env, mirror, [](thread&, java_class& type) { return modifiers_of(type); });
}

VMKIT_JVM_ENTRY jint JVM_GetClassAccessFlags(JNIEnv* env, jclass mirror) {
    return ask_class<jint>(env, mirror, [](thread&, java_class& type) { return type.flags; });
}

VMKIT_JVM_ENTRY jstring JVM_InitClassName(JNIEnv* env, jclass mirror) {
    return ask_class<jstring>(env, mirror, [](thread& self, java_class& type) {
        object* const name = intern(self, type.external_name());
        store_reference(self, type.mirror(), fields_of(self).class_name, name);
        return name;
    });
}

VMKIT_JVM_ENTRY jstring JVM_GetClassSignature(JNIEnv* env, jclass mirror) {
    return ask_class<jstring>(env, mirror, [](thread& self, java_class& type) {
        const auto signature = type.file != nullptr ? type.file->signature(*type.file) : std::nullopt;
        return signature ? new_string(self, *signature) : nullptr;
    });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetClassInterfaces(JNIEnv* env, jclass mirror) {
    return ask_class<jobjectArray>(env, mirror, [](thread& self, java_class& type) {
        const std::vector<java_class*> interfaces{type.interfaces.begin(), type.interfaces.end()};
        return new_class_array(self, interfaces);
    });
}

VMKIT_JVM_ENTRY jobjectArray JVM_GetClassSigners(JNIEnv* env, jclass mirror) {
    return ask_class<jobjectArray>(env, mirror, [](thread& self, java_class& type) {
        object* const signers = load_reference(self, type.mirror(), fields_of(self).class_signers);
        return signers != nullptr ? copy_object(self, signers) : nullptr;
    });
}

VMKIT_JVM_ENTRY void JVM_SetClassSigners(JNIEnv* env, jclass mirror, jobjectArray signers) {
    ask_class<void>(env, mirror, [&](thread& self, java_class& type) {
        if (type.file == nullptr) return;
        store_reference(self, type.mirror(), fields_of(self).class_signers, target_of(signers));
    });
}

VMKIT_JVM_ENTRY jobject JVM_GetProtectionDomain(JNIEnv* env, jclass mirror) {
    return ask_class<jobject>(
        env, mirror, [](thread& self, java_class& type) { return library_of(self).protection_domain_of(self, type); });
}

}  // namespace vmkit::jdk
