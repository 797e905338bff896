#pragma once

#include <vector>

#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/boxing.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

// What Method.invoke and Constructor.newInstance do after Java has checked access.
namespace vmkit::jdk {

namespace reflective_calls {

[[noreturn]] inline void refuse(thread& self, std::string_view message = {}) {
    throw_new(self, "java/lang/IllegalArgumentException", message);
}

inline value convert_argument(thread& self, object* given, const java_class& wanted) {
    if (wanted.is_primitive()) {
        if (given == nullptr) refuse(self);
        if (const std::optional<value> primitive = unbox(self, given, wanted.type)) return *primitive;
    } else if (given == nullptr || is_instance(given, wanted)) {
        return given;
    }
    refuse(self, "argument type mismatch");
}

/// The receiver, unless it is null, then the elements of `given`. Collects only if it throws.
inline std::vector<value> convert_arguments(thread& self, const object* executable, object* receiver,
                                            const object* given) {
    const object* types = get_field(self, executable, "parameterTypes").reference();
    const std::int32_t count = length_of(self, types);
    if ((given == nullptr ? 0 : length_of(self, given)) != count) refuse(self, "wrong number of arguments");

    std::vector<value> arguments;
    arguments.reserve(count + 1);
    if (receiver != nullptr) arguments.emplace_back(receiver);
    for (std::int32_t index = 0; index < count; ++index) {
        const java_class& wanted = class_of_mirror(self, load_element(self, types, index));
        arguments.push_back(convert_argument(self, load_element(self, given, index), wanted));
    }
    return arguments;
}

/// Runs `action`, and wraps what it throws in an InvocationTargetException.
template <class Action>
decltype(auto) blaming_target(thread& self, Action action) {
    try {
        return action();
    } catch (const java_exception&) {  // NOLINT(bugprone-empty-catch): wrapping runs Java, so it waits until after.
    }
    throw_object(self, construct(self, "java/lang/reflect/InvocationTargetException", "(Ljava/lang/Throwable;)V",
                                 {take_exception(self)}));
}

inline method& select_for(thread& self, method& declared, object* receiver) {
    java_class& receiver_class = class_of(require_non_null(self, receiver));
    if (!receiver_class.is_subtype_of(*declared.holder)) refuse(self, "object is not an instance of declaring class");
    if (declared.is_private()) return declared;
    const call_target target = virtual_target(self, *declared.holder, declared);
    return blaming_target(self, [&]() -> method& { return select_method(self, receiver_class, target); });
}

}  // namespace reflective_calls

VMKIT_DECL object* allocate_unconstructed(thread& self, java_class& type) {
    if (type.is_primitive()) throw_new(self, "java/lang/InstantiationException");
    if (type.is_array() || type.is_abstract() || type.is_interface()) {
        throw_new(self, "java/lang/InstantiationException", type.external_name());
    }
    if (&type == self.vm.core.class_class) throw_new(self, "java/lang/IllegalAccessException", type.external_name());
    if (!type.is_initialized()) initialize_class(self, type);
    return allocate_instance(self, type);
}

VMKIT_JVM_ENTRY jobject JVM_InvokeMethod(JNIEnv* env, jobject reflected, jobject receiver, jobjectArray given) {
    using namespace reflective_calls;
    return enter_vm<jobject>(env, [&](thread& self) {
        method& declared = method_of_reflected(self, target_of(reflected));
        initialize_class(self, *declared.holder);
        method& selected = declared.is_static() ? declared : select_for(self, declared, target_of(receiver));

        const std::vector<value> arguments = convert_arguments(
            self, target_of(reflected), declared.is_static() ? nullptr : target_of(receiver), target_of(given));
        const value result = blaming_target(self, [&] { return call(self, selected, arguments); });
        return box(self, declared.result_type, result);
    });
}

VMKIT_JVM_ENTRY jobject JVM_NewInstanceFromConstructor(JNIEnv* env, jobject reflected, jobjectArray given) {
    using namespace reflective_calls;
    return enter_vm<jobject>(env, [&](thread& self) {
        method& constructor = method_of_reflected(self, target_of(reflected));
        const rooted instance{self, allocate_unconstructed(self, *constructor.holder)};
        const std::vector<value> arguments = convert_arguments(self, target_of(reflected), instance, target_of(given));
        blaming_target(self, [&] { call(self, constructor, arguments); });
        return instance.get();
    });
}

}  // namespace vmkit::jdk
