#pragma once

#include <alloca.h>

#include <cstdarg>
#include <memory>

#include <vmkit/jdk/jni/c_call.hpp>
#include <vmkit/jdk/jni/functions.hpp>
#include <vmkit/jdk/reflection/reflection.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>

// Call<Type>Method, in its virtual, nonvirtual and static forms, and NewObject.
namespace vmkit::jdk::jni {

enum class call_form { virtual_call, nonvirtual_call, static_call, construction };

/// Reads arguments from an array of jvalues.
struct array_arguments {
    const jvalue* next;

    value take(basic_type type) {
        const jvalue& taken = *next++;
        switch (type) {
        case basic_type::boolean: return std::int32_t{taken.z != 0};
        case basic_type::byte: return std::int32_t{taken.b};
        case basic_type::char_: return std::int32_t{taken.c};
        case basic_type::short_: return std::int32_t{taken.s};
        case basic_type::int_: return taken.i;
        case basic_type::long_: return taken.j;
        case basic_type::float_: return taken.f;
        case basic_type::double_: return taken.d;
        default: return target_of(taken.l);
        }
    }
};

/// Reads the arguments of a variadic function, to which C passes narrow integers as int and floats as double.
struct variadic_arguments {
    std::va_list list;

    value take(basic_type type) {
        switch (type) {
        case basic_type::long_: return va_arg(list, jlong);
        case basic_type::float_: return static_cast<float>(va_arg(list, double));
        case basic_type::double_: return va_arg(list, double);
        case basic_type::reference: return target_of(va_arg(list, jobject));
        default: return primitive_result(type, va_arg(list, unsigned));
        }
    }
};

inline method& method_to_run(thread& self, call_form form, jobject receiver, method& named) {
    // Getting the ID began the initialisation of its class. Waiting for the end could deadlock with the initialiser.
    if (named.is_static()) return named;
    java_class& receiver_class = class_of(require_non_null(self, target_of(receiver)));
    const bool may_be_overridden = &receiver_class != named.holder && !named.is_private() && !named.is_constructor();
    if (form == call_form::virtual_call && may_be_overridden) {
        return select_method(self, receiver_class, virtual_target(self, *named.holder, named));
    }
    if (named.is_abstract()) {
        throw_new(self, "java/lang/AbstractMethodError",
                  classfile::external_method_name(named.holder->name(), named.name(), named.descriptor()));
    }
    return named;
}

/// `subject` is the receiver, or else a class. An object comes back as the bits of a local reference.
template <class Arguments>
value call_java(JNIEnv* env, call_form form, jobject subject, jmethodID id, Arguments& source) {
    return enter<value>(env, [&](thread& self) -> value {
        const bool constructs = form == call_form::construction;
        if (constructs) subject = local_handle(self, allocate_unconstructed(self, class_of_handle(self, subject)));
        method& target = method_to_run(self, form, subject, method_of(id));

        auto* const arguments = static_cast<value*>(alloca(target.argument_count * sizeof(value)));
        value* next = arguments;
        if (!target.is_static()) std::construct_at(next++, target_of(subject));
        for (const std::string_view parameter : classfile::parameters{target.descriptor()}) {
            std::construct_at(next++, source.take(classfile::basic_type_of(parameter)));
        }
        const value result = call(self, target, std::span<const value>{arguments, next});

        if (!constructs && target.result_type != basic_type::reference) return result;
        return static_cast<std::int64_t>(address_of(constructs ? subject : local_handle(self, result.reference())));
    });
}

template <class Result>
Result result_as([[maybe_unused]] value result) {
    if constexpr (!std::is_void_v<Result>) return result.as<Result>();
}

/// The three ways to pass arguments. `Subject` is jobject or jclass; a nonvirtual call also has an ignored class.
template <call_form Form, class Result, class Subject, class... Ignored>
struct call_family {
    static Result with_array(JNIEnv* env, Subject subject, Ignored..., jmethodID id, const jvalue* arguments) {
        array_arguments source{arguments};
        return result_as<Result>(call_java(env, Form, subject, id, source));
    }

    static Result with_list(JNIEnv* env, Subject subject, Ignored..., jmethodID id, std::va_list arguments) {
        variadic_arguments source;
        va_copy(source.list, arguments);
        const value result = call_java(env, Form, subject, id, source);
        va_end(source.list);
        return result_as<Result>(result);
    }

    static Result variadic(JNIEnv* env, Subject subject, Ignored..., jmethodID id, ...) {
        variadic_arguments source;
        va_start(source.list, id);
        const value result = call_java(env, Form, subject, id, source);
        va_end(source.list);
        return result_as<Result>(result);
    }

    static void install(auto& variadic_slot, auto& list_slot, auto& array_slot) {
        variadic_slot = variadic;
        list_slot = with_list;
        array_slot = with_array;
    }
};

template <class Result>
using virtual_calls = call_family<call_form::virtual_call, Result, jobject>;
template <class Result>
using nonvirtual_calls = call_family<call_form::nonvirtual_call, Result, jobject, jclass>;
template <class Result>
using static_calls = call_family<call_form::static_call, Result, jclass>;

VMKIT_DECL void add_call_functions(function_table& t) {
    call_family<call_form::construction, jobject, jclass>::install(t.NewObject, t.NewObjectV, t.NewObjectA);

    virtual_calls<jobject>::install(t.CallObjectMethod, t.CallObjectMethodV, t.CallObjectMethodA);
    virtual_calls<jboolean>::install(t.CallBooleanMethod, t.CallBooleanMethodV, t.CallBooleanMethodA);
    virtual_calls<jbyte>::install(t.CallByteMethod, t.CallByteMethodV, t.CallByteMethodA);
    virtual_calls<jchar>::install(t.CallCharMethod, t.CallCharMethodV, t.CallCharMethodA);
    virtual_calls<jshort>::install(t.CallShortMethod, t.CallShortMethodV, t.CallShortMethodA);
    virtual_calls<jint>::install(t.CallIntMethod, t.CallIntMethodV, t.CallIntMethodA);
    virtual_calls<jlong>::install(t.CallLongMethod, t.CallLongMethodV, t.CallLongMethodA);
    virtual_calls<jfloat>::install(t.CallFloatMethod, t.CallFloatMethodV, t.CallFloatMethodA);
    virtual_calls<jdouble>::install(t.CallDoubleMethod, t.CallDoubleMethodV, t.CallDoubleMethodA);
    virtual_calls<void>::install(t.CallVoidMethod, t.CallVoidMethodV, t.CallVoidMethodA);

    nonvirtual_calls<jobject>::install(t.CallNonvirtualObjectMethod, t.CallNonvirtualObjectMethodV,
                                       t.CallNonvirtualObjectMethodA);
    nonvirtual_calls<jboolean>::install(t.CallNonvirtualBooleanMethod, t.CallNonvirtualBooleanMethodV,
                                        t.CallNonvirtualBooleanMethodA);
    nonvirtual_calls<jbyte>::install(t.CallNonvirtualByteMethod, t.CallNonvirtualByteMethodV,
                                     t.CallNonvirtualByteMethodA);
    nonvirtual_calls<jchar>::install(t.CallNonvirtualCharMethod, t.CallNonvirtualCharMethodV,
                                     t.CallNonvirtualCharMethodA);
    nonvirtual_calls<jshort>::install(t.CallNonvirtualShortMethod, t.CallNonvirtualShortMethodV,
                                      t.CallNonvirtualShortMethodA);
    nonvirtual_calls<jint>::install(t.CallNonvirtualIntMethod, t.CallNonvirtualIntMethodV, t.CallNonvirtualIntMethodA);
    nonvirtual_calls<jlong>::install(t.CallNonvirtualLongMethod, t.CallNonvirtualLongMethodV,
                                     t.CallNonvirtualLongMethodA);
    nonvirtual_calls<jfloat>::install(t.CallNonvirtualFloatMethod, t.CallNonvirtualFloatMethodV,
                                      t.CallNonvirtualFloatMethodA);
    nonvirtual_calls<jdouble>::install(t.CallNonvirtualDoubleMethod, t.CallNonvirtualDoubleMethodV,
                                       t.CallNonvirtualDoubleMethodA);
    nonvirtual_calls<void>::install(t.CallNonvirtualVoidMethod, t.CallNonvirtualVoidMethodV,
                                    t.CallNonvirtualVoidMethodA);

    static_calls<jobject>::install(t.CallStaticObjectMethod, t.CallStaticObjectMethodV, t.CallStaticObjectMethodA);
    static_calls<jboolean>::install(t.CallStaticBooleanMethod, t.CallStaticBooleanMethodV, t.CallStaticBooleanMethodA);
    static_calls<jbyte>::install(t.CallStaticByteMethod, t.CallStaticByteMethodV, t.CallStaticByteMethodA);
    static_calls<jchar>::install(t.CallStaticCharMethod, t.CallStaticCharMethodV, t.CallStaticCharMethodA);
    static_calls<jshort>::install(t.CallStaticShortMethod, t.CallStaticShortMethodV, t.CallStaticShortMethodA);
    static_calls<jint>::install(t.CallStaticIntMethod, t.CallStaticIntMethodV, t.CallStaticIntMethodA);
    static_calls<jlong>::install(t.CallStaticLongMethod, t.CallStaticLongMethodV, t.CallStaticLongMethodA);
    static_calls<jfloat>::install(t.CallStaticFloatMethod, t.CallStaticFloatMethodV, t.CallStaticFloatMethodA);
    static_calls<jdouble>::install(t.CallStaticDoubleMethod, t.CallStaticDoubleMethodV, t.CallStaticDoubleMethodA);
    static_calls<void>::install(t.CallStaticVoidMethod, t.CallStaticVoidMethodV, t.CallStaticVoidMethodA);
}

}  // namespace vmkit::jdk::jni
