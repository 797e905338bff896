// The natives of jni.Members: calls, construction, fields and reflection.

#include <array>
#include <cstdarg>
#include <tuple>
#include <type_traits>

#include "show.hpp"

namespace jni_tests {
namespace {

const std::string parameters = "(ZBCSIJFDLjava/lang/String;)";

template <class Function, class... Leading>
auto with_va_list(Function function, std::tuple<Leading...>* leading, ...) {
    struct closing {
        ~closing() { va_end(list); }
        va_list list;
    } arguments;
    va_start(arguments.list, leading);
    return std::apply([&](auto... each) { return function(each..., arguments.list); }, *leading);
}

template <class Action>
std::string result_of(JNIEnv* env, Action action) {
    if constexpr (std::is_void_v<decltype(action())>) {
        action();
        return "void";
    } else if constexpr (std::is_pointer_v<decltype(action())>) {
        return describe(env, action());
    } else {
        return text(action());
    }
}

/// Calls one method through the three functions of a family: with `...`, a va_list and an array.
template <class Dots, class List, class Array, class... Target>
void call_three_ways(const char* label, JNIEnv* env, Dots dots, List list, Array array, Target... target) {
    const jstring s = env->NewStringUTF("text");
    const std::array<jvalue, 9> values{
        {{.z = 1}, {.b = -2}, {.c = 0xfffd}, {.s = -4}, {.i = 5}, {.j = 6L << 32}, {.f = 7.5F}, {.d = 8.25}, {.l = s}}};
    std::tuple leading{env, target...};
    show{label, result_of(env, [&] { return dots(env, target..., 1, -2, 0xfffd, -4, 5, 6L << 32, 7.5, 8.25, s); }),
         result_of(env, [&] { return with_va_list(list, &leading, 1, -2, 0xfffd, -4, 5, 6L << 32, 7.5, 8.25, s); }),
         result_of(env, [&] { return array(env, target..., values.data()); })};
}

}  // namespace

// JNIEnv's C++ methods all go through the va_list functions, so the table is used directly.
#define THREE_WAYS(Family, ...)                                                                                 \
    call_three_ways(#Family, env, env->functions->Family, env->functions->Family##V, env->functions->Family##A, \
                    __VA_ARGS__)

#define CALLS(Name, Type, descriptor)                                                                     \
    {                                                                                                     \
        const jmethodID method = env->GetMethodID(base, "as" #Name, (parameters + (descriptor)).c_str()); \
        THREE_WAYS(Call##Name##Method, object, method);                                                   \
        THREE_WAYS(CallNonvirtual##Name##Method, object, base, method);                                   \
        THREE_WAYS(CallStatic##Name##Method, base,                                                        \
                   env->GetStaticMethodID(base, "static" #Name, (parameters + (descriptor)).c_str()));    \
    }

#define SWAP_FIELDS(Name, Type, descriptor)                                              \
    {                                                                                    \
        const jfieldID own = env->GetFieldID(type, "own" #Name, descriptor);             \
        const jfieldID shared = env->GetStaticFieldID(type, "shared" #Name, descriptor); \
        const Type kept = env->Get##Name##Field(object, own);                            \
        env->Set##Name##Field(object, own, env->GetStatic##Name##Field(type, shared));   \
        env->SetStatic##Name##Field(type, shared, kept);                                 \
    }

extern "C" {

JNIEXPORT void Java_jni_Members_callEveryWay(JNIEnv* env, jclass, jobject object, jclass base) {
    env->EnsureLocalCapacity(100);
    FOR_EACH_PRIMITIVE(CALLS)
    CALLS(Object, jobject, "Ljava/lang/Object;")
    CALLS(Void, void, "V")
    THREE_WAYS(NewObject, base, env->GetMethodID(base, "<init>", (parameters + "V").c_str()));

    const jobject blank = env->AllocObject(base);
    const jmethodID name = env->GetMethodID(env->FindClass("jni/Members$Named"), "name", "()Ljava/lang/String;");
    show{"AllocObject", describe(env, blank)};
    show{"interface", describe(env, env->CallObjectMethod(object, name)),
         describe(env, env->CallObjectMethod(blank, name))};
}

JNIEXPORT void Java_jni_Members_swapFields(JNIEnv* env, jclass, jobject object) {
    const jclass type = env->GetObjectClass(object);
    FOR_EACH_PRIMITIVE(SWAP_FIELDS)
    SWAP_FIELDS(Object, jobject, "Ljava/lang/Object;")
}

JNIEXPORT void Java_jni_Members_reflect(JNIEnv* env, jclass own, jobject method, jobject field) {
    const jclass base = env->FindClass("jni/Members$Base");
    const jclass list = env->FindClass("java/util/List");
    show{"method", describe(env, env->ToReflectedMethod(base, env->FromReflectedMethod(method), JNI_FALSE))};
    show{"constructor", describe(env, env->ToReflectedMethod(own, env->GetMethodID(own, "<init>", "()V"), JNI_FALSE))};
    show{"field", describe(env, env->ToReflectedField(base, env->FromReflectedField(field), JNI_TRUE))};
    show{"superclasses", describe(env, env->GetSuperclass(base)), describe(env, env->GetSuperclass(list)),
         describe(env, env->GetSuperclass(env->FindClass("[[I")))};
    show{"subtypes", env->IsAssignableFrom(env->FindClass("java/util/Stack"), list), env->IsAssignableFrom(list, base),
         env->IsInstanceOf(method, list), env->IsInstanceOf(nullptr, list)};
    show{"module", describe(env, env->GetModule(list))};
    show{"no class", env->FindClass("java.util.List") == nullptr, take_exception(env)};
    show{"no method", env->GetMethodID(base, "name", "()I") == nullptr, take_exception(env)};
    show{"not static", env->GetStaticMethodID(list, "size", "()I") == nullptr, take_exception(env)};
    show{"no field", env->GetFieldID(base, "sharedInt", "I") == nullptr, take_exception(env)};
    show{"abstract", env->AllocObject(list) == nullptr, take_exception(env)};
}

JNIEXPORT jclass Java_jni_Members_define(JNIEnv* env, jclass, jobject loader, jbyteArray bytes, jint length) {
    jbyte* elements = env->GetByteArrayElements(bytes, nullptr);
    const jclass defined = env->DefineClass("jni/Members$Named", loader, elements, length);
    env->ReleaseByteArrayElements(bytes, elements, JNI_ABORT);
    return defined;
}

}  // extern "C"
}  // namespace jni_tests
