#pragma once

#include <algorithm>
#include <string>
#include <unordered_set>
#include <utility>

#include <vmkit/jdk/classes/class_queries.hpp>
#include <vmkit/jdk/classes/jdk_library.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>

// Classes with no stack maps are verified by the JDK's libverify, which reads them through these functions.
namespace vmkit::jdk {

namespace old_verifier {

/// One run of libverify. Runs nest, since verifying loads classes. It keeps the C strings and references handed out.
class verifier_run {
public:
    explicit verifier_run(thread& self)
        : self_{self}, handles_{self.handles->push_scope()}, outer_{std::exchange(innermost_, this)} {}
    verifier_run(const verifier_run&) = delete;
    verifier_run& operator=(const verifier_run&) = delete;
    ~verifier_run() {
        innermost_ = outer_;
        self_.handles->pop_scope(handles_);
    }

    static const char* c_string(std::string_view text) { return innermost_->texts_.emplace(text).first->c_str(); }

private:
    static inline thread_local verifier_run* innermost_ = nullptr;

    thread& self_;
    local_handles::mark handles_;
    verifier_run* outer_;
    std::unordered_set<std::string> texts_;
};

enum verdict : unsigned char { unverifiable = 0, verified = 1, out_of_memory = 2, malformed = 3 };

template <class Select>
const char* text(JNIEnv* env, jclass mirror, Select select) {
    return ask_class<const char*>(env, mirror,
                                  [&](thread&, java_class& type) { return verifier_run::c_string(select(type)); });
}

template <class Result, class Body>
Result ask_method(JNIEnv* env, jclass mirror, jint index, Body body) {
    return ask_class<Result>(env, mirror, [&](thread&, java_class& type) { return body(type.methods[index]); });
}

/// A method with no code gets an empty attribute.
template <class Result, class Body>
Result ask_code(JNIEnv* env, jclass mirror, jint index, Body body) {
    return ask_class<Result>(env, mirror, [&](thread&, java_class& type) {
        return body(type.file->code(type.file->methods[index]).value_or(classfile::code_attribute{}));
    });
}

inline classfile::index_table thrown_by(const method& declared) {
    return declared.holder->file->exceptions(declared.holder->file->methods[declared.index]);
}

inline const char* member_class_name(JNIEnv* env, jclass mirror, jint index) {
    return text(env, mirror,
                [&](java_class& type) { return class_name_at(type, type.file->pool.member_ref(index).class_index); });
}

inline const char* member_descriptor(JNIEnv* env, jclass mirror, jint index) {
    return text(env, mirror, [&](java_class& type) { return type.file->pool.member_ref(index).descriptor; });
}

inline jint flags_if_found(const member* found) { return found != nullptr ? found->flags : -1; }

struct handler_row {
    jint start_pc;
    jint end_pc;
    jint handler_pc;
    jint catch_type_index;
};

// The class.

VMKIT_JVM_ENTRY const char* JVM_GetClassNameUTF(JNIEnv* env, jclass mirror) {
    return text(env, mirror, [](java_class& type) { return type.name(); });
}

VMKIT_JVM_ENTRY void JVM_ReleaseUTF(const char*) {}

VMKIT_JVM_ENTRY jint JVM_GetClassFieldsCount(JNIEnv* env, jclass mirror) {
    return ask_class<jint>(env, mirror, [](thread&, java_class& type) { return type.fields.size(); });
}

VMKIT_JVM_ENTRY jint JVM_GetClassMethodsCount(JNIEnv* env, jclass mirror) {
    return ask_class<jint>(env, mirror, [](thread&, java_class& type) { return type.methods.size(); });
}

VMKIT_JVM_ENTRY jint JVM_GetFieldIxModifiers(JNIEnv* env, jclass mirror, jint index) {
    return ask_class<jint>(env, mirror, [&](thread&, java_class& type) { return type.fields[index].flags; });
}

VMKIT_JVM_ENTRY jboolean JVM_IsSameClassPackage(JNIEnv* env, jclass mirror, jclass other) {
    return ask_class<jboolean>(env, mirror, [&](thread& self, java_class& type) {
        return is_same_package(type, class_of_handle(self, other));
    });
}

// Its methods.

VMKIT_JVM_ENTRY const char* JVM_GetMethodIxNameUTF(JNIEnv* env, jclass mirror, jint index) {
    return text(env, mirror, [&](java_class& type) { return type.methods[index].name(); });
}

VMKIT_JVM_ENTRY const char* JVM_GetMethodIxSignatureUTF(JNIEnv* env, jclass mirror, jint index) {
    return text(env, mirror, [&](java_class& type) { return type.methods[index].descriptor(); });
}

VMKIT_JVM_ENTRY jint JVM_GetMethodIxModifiers(JNIEnv* env, jclass mirror, jint index) {
    return ask_method<jint>(env, mirror, index, [](const method& asked) { return asked.flags; });
}

VMKIT_JVM_ENTRY jboolean JVM_IsConstructorIx(JNIEnv* env, jclass mirror, jint index) {
    return ask_method<jboolean>(env, mirror, index, [](const method& asked) { return asked.is_constructor(); });
}

/// A class lists only the methods in its file.
VMKIT_JVM_ENTRY jboolean JVM_IsVMGeneratedMethodIx(JNIEnv*, jclass, jint) { return JNI_FALSE; }

VMKIT_JVM_ENTRY jint JVM_GetMethodIxArgsSize(JNIEnv* env, jclass mirror, jint index) {
    return ask_method<jint>(env, mirror, index, [](const method& asked) {
        return classfile::parameter_slots(asked.descriptor()) + (asked.is_static() ? 0 : 1);
    });
}

VMKIT_JVM_ENTRY jint JVM_GetMethodIxExceptionsCount(JNIEnv* env, jclass mirror, jint index) {
    return ask_method<jint>(env, mirror, index, [](const method& asked) { return thrown_by(asked).size(); });
}

VMKIT_JVM_ENTRY void JVM_GetMethodIxExceptionIndexes(JNIEnv* env, jclass mirror, jint index, unsigned short* out) {
    ask_method<void>(env, mirror, index, [&](const method& asked) {
        for (const std::uint16_t thrown : thrown_by(asked)) *out++ = thrown;
    });
}

VMKIT_JVM_ENTRY jint JVM_GetMethodIxLocalsCount(JNIEnv* env, jclass mirror, jint index) {
    return ask_code<jint>(env, mirror, index, [](const auto& code) { return code.max_locals; });
}

VMKIT_JVM_ENTRY jint JVM_GetMethodIxMaxStack(JNIEnv* env, jclass mirror, jint index) {
    return ask_code<jint>(env, mirror, index, [](const auto& code) { return code.max_stack; });
}

VMKIT_JVM_ENTRY jint JVM_GetMethodIxByteCodeLength(JNIEnv* env, jclass mirror, jint index) {
    return ask_code<jint>(env, mirror, index, [](const auto& code) { return code.bytes.size(); });
}

VMKIT_JVM_ENTRY void JVM_GetMethodIxByteCode(JNIEnv* env, jclass mirror, jint index, unsigned char* out) {
    ask_code<void>(env, mirror, index, [&](const auto& code) { std::copy(code.bytes.begin(), code.bytes.end(), out); });
}

VMKIT_JVM_ENTRY jint JVM_GetMethodIxExceptionTableLength(JNIEnv* env, jclass mirror, jint index) {
    return ask_code<jint>(env, mirror, index, [](const auto& code) { return code.handlers.size(); });
}

VMKIT_JVM_ENTRY void JVM_GetMethodIxExceptionTableEntry(JNIEnv* env, jclass mirror, jint index, jint row,
                                                        handler_row* out) {
    ask_code<void>(env, mirror, index, [&](const auto& code) {
        const classfile::exception_handler handler = code.handlers[row];
        *out = {handler.start_pc, handler.end_pc, handler.handler_pc, handler.catch_type_index};
    });
}

// Its constant pool.

VMKIT_JVM_ENTRY jint JVM_GetClassCPEntriesCount(JNIEnv* env, jclass mirror) {
    return ask_class<jint>(env, mirror,
                           [](thread&, java_class& type) { return type.file != nullptr ? type.file->pool.size() : 0; });
}

VMKIT_JVM_ENTRY void JVM_GetClassCPTypes(JNIEnv* env, jclass mirror, unsigned char* out) {
    ask_class<void>(env, mirror, [&](thread&, java_class& type) {
        for (std::size_t index = 0; type.file != nullptr && index < type.file->pool.size(); ++index) {
            out[index] = static_cast<unsigned char>(type.file->pool.tag(index));
        }
    });
}

VMKIT_JVM_ENTRY const char* JVM_GetCPClassNameUTF(JNIEnv* env, jclass mirror, jint index) {
    return text(env, mirror, [&](java_class& type) { return class_name_at(type, index); });
}

VMKIT_JVM_ENTRY const char* JVM_GetCPFieldClassNameUTF(JNIEnv* env, jclass mirror, jint index) {
    return member_class_name(env, mirror, index);
}

VMKIT_JVM_ENTRY const char* JVM_GetCPMethodClassNameUTF(JNIEnv* env, jclass mirror, jint index) {
    return member_class_name(env, mirror, index);
}

VMKIT_JVM_ENTRY const char* JVM_GetCPFieldSignatureUTF(JNIEnv* env, jclass mirror, jint index) {
    return member_descriptor(env, mirror, index);
}

VMKIT_JVM_ENTRY const char* JVM_GetCPMethodSignatureUTF(JNIEnv* env, jclass mirror, jint index) {
    return member_descriptor(env, mirror, index);
}

VMKIT_JVM_ENTRY const char* JVM_GetCPMethodNameUTF(JNIEnv* env, jclass mirror, jint index) {
    return text(env, mirror, [&](java_class& type) { return type.file->pool.member_ref(index).name; });
}

VMKIT_JVM_ENTRY jint JVM_GetCPFieldModifiers(JNIEnv* env, jclass mirror, jint index, jclass holder) {
    return ask_class<jint>(env, mirror, [&](thread& self, java_class& type) {
        const classfile::member_ref_constant named = type.file->pool.member_ref(index);
        return flags_if_found(class_of_handle(self, holder).declared_field(named.name, named.descriptor));
    });
}

VMKIT_JVM_ENTRY jint JVM_GetCPMethodModifiers(JNIEnv* env, jclass mirror, jint index, jclass holder) {
    return ask_class<jint>(env, mirror, [&](thread& self, java_class& type) {
        const classfile::member_ref_constant named = type.file->pool.member_ref(index);
        return flags_if_found(class_of_handle(self, holder).declared_method(named.name, named.descriptor));
    });
}

}  // namespace old_verifier

VMKIT_DECL void library17::verify_by_inference(thread& self, java_class& type) {
    constexpr std::size_t room_for_message = 1024;
    const old_verifier::verifier_run running{self};
    const auto mirror = local_handle<jclass>(self, type.mirror());
    std::string message(type.name().size() + room_for_message, '\0');
    unsigned char verdict = old_verifier::unverifiable;
    {
        const safe_scope in_native_code{self};
        unsigned char (*verify)(JNIEnv*, jclass, char* message, jint message_size, jint major_version) = nullptr;
        jdk_library{vm, "verify"}.find(verify, "VerifyClassForMajorVersion");
        verdict = verify(env_of(self), mirror, message.data(), static_cast<jint>(message.size() - 1),
                         type.file->major_version);
    }
    if (self.exception != nullptr) throw java_exception{};
    message.resize(message.find('\0'));
    switch (verdict) {
    case old_verifier::verified: return;
    case old_verifier::out_of_memory: throw_new(self, "java/lang/OutOfMemoryError", message);
    case old_verifier::malformed: throw_new(self, "java/lang/ClassFormatError", message);
    default: throw_new(self, "java/lang/VerifyError", message);
    }
}

}  // namespace vmkit::jdk
