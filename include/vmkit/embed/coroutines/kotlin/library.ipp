#pragma once

#include <algorithm>
#include <string>

#include <vmkit/classfile/builder.hpp>
#include <vmkit/embed/coroutines/kotlin/library.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/loader.hpp>

namespace vmkit::embed::kotlin::detail {

using classfile::opcode;

inline constexpr std::string_view continuation_class = "vmkit/embed/KotlinContinuation";
inline constexpr std::string_view interceptor_class = "vmkit/embed/KotlinInterceptor";

inline constexpr std::string_view takes_three_objects = "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)V";

/// Adds fields, and ends the constructor by storing its last arguments in them.
inline void add_fields(classfile::class_builder& built, std::string_view holder, classfile::code_builder& constructor,
                       std::uint8_t first_local, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        built.field(classfile::acc_private | classfile::acc_final, name, object_descriptor);
        constructor.op(opcode::aload_0).op(opcode::aload, {first_local++});
        constructor.member(opcode::putfield, holder, name, object_descriptor);
    }
    constructor.op(opcode::return_);
}

/// The verifier takes any object for an interface, so neither class needs a cast.
inline std::vector<std::uint8_t> continuation_bytes() {
    classfile::class_builder built{continuation_class};
    built.implement("kotlin/coroutines/Continuation");
    auto& constructor = built.method(classfile::acc_public, "<init>", takes_three_objects)
                            .code(2, 4)
                            .op(opcode::aload_0)
                            .member(opcode::invokespecial, "java/lang/Object", "<init>", "()V");
    add_fields(built, continuation_class, constructor, 1, {"context", "consumer", "subject"});
    built.method(classfile::acc_public, "getContext", "()Lkotlin/coroutines/CoroutineContext;")
        .code(1, 1)
        .op(opcode::aload_0)
        .member(opcode::getfield, continuation_class, "context", object_descriptor)
        .op(opcode::areturn);
    built.method(classfile::acc_public, "resumeWith", "(Ljava/lang/Object;)V")
        .code(3, 2)
        .op(opcode::aload_0)
        .member(opcode::getfield, continuation_class, "consumer", object_descriptor)
        .op(opcode::aload_0)
        .member(opcode::getfield, continuation_class, "subject", object_descriptor)
        .op(opcode::aload_1)
        .member(opcode::invokeinterface, "java/util/function/BiConsumer", "accept",
                "(Ljava/lang/Object;Ljava/lang/Object;)V")
        .op(opcode::return_);
    return built.build();
}

inline std::vector<std::uint8_t> interceptor_bytes() {
    constexpr std::string_view element = "kotlin/coroutines/AbstractCoroutineContextElement";
    classfile::class_builder built{interceptor_class, element};
    built.implement("kotlin/coroutines/ContinuationInterceptor");
    auto& constructor =
        built.method(classfile::acc_public, "<init>", takes_three_objects)
            .code(2, 4)
            .ops({opcode::aload_0, opcode::aload_1})
            .member(opcode::invokespecial, element, "<init>", "(Lkotlin/coroutines/CoroutineContext$Key;)V");
    add_fields(built, interceptor_class, constructor, 2, {"function", "cancellation"});
    built
        .method(classfile::acc_public, "interceptContinuation",
                "(Lkotlin/coroutines/Continuation;)Lkotlin/coroutines/Continuation;")
        .code(2, 2)
        .op(opcode::aload_0)
        .member(opcode::getfield, interceptor_class, "function", object_descriptor)
        .op(opcode::aload_1)
        .member(opcode::invokeinterface, "java/util/function/Function", "apply",
                "(Ljava/lang/Object;)Ljava/lang/Object;")
        .op(opcode::areturn);
    built.method(classfile::acc_public, "releaseInterceptedContinuation", "(Lkotlin/coroutines/Continuation;)V")
        .code(0, 2)
        .op(opcode::return_);
    return built.build();
}

/// The loader is the cache, so the class goes when the loader does.
inline class_ref define_once(const ref<"java.lang.ClassLoader">& java_loader, std::string_view name,
                             std::vector<std::uint8_t> (*write)()) {
    return enter(java_loader.held().vm(), [&](thread& self) {
        const rooted kept{self, java_loader.get(self)};
        loader& home = jdk::enrol_loader(self, kept);
        try {
            if (find_loaded_class(home, name) == nullptr) {
                define_class(self, home, {.bytes = write(), .expected_name = name, .source = "C++"});
            }
        } catch (const java_exception&) {
            const bool lost_race = exception_is(self, "java/lang/LinkageError") && find_loaded_class(home, name);
            if (!lost_race) throw;
            take_exception(self);
        }
        return class_ref{self, *find_loaded_class(home, name)};
    });
}

VMKIT_DECL library::library(const root& subject, bool is_mirror) {
    enter(subject.vm(), [&](thread& self) {
        const java_class& user = is_mirror ? jdk::class_of_mirror(self, subject.get()) : class_of(subject.get());
        vm_ = &jvm_of(self);
        loader_ = {self, loader_for(self, &user).java_object()};
    });
}

VMKIT_DECL ref<> library::suspended() const {
    return find("kotlin.coroutines.intrinsics.IntrinsicsKt").call("getCOROUTINE_SUSPENDED");
}

VMKIT_DECL ref<> library::unit() const {
    return find("kotlin.Unit").static_field<ref<"kotlin.Unit">>("INSTANCE").get();
}

VMKIT_DECL ref<> library::failure(const throwable_ref& thrown) const {
    return find("kotlin.Result$Failure").construct(thrown);
}

VMKIT_DECL throwable_ref library::exception_in(const ref<>& result) const {
    if (!result.is<"kotlin.Result$Failure">()) return nullptr;
    return find("kotlin.Result$Failure").field<throwable_ref>("exception").get(result);
}

VMKIT_DECL class_ref library::job_class() const {
    return enter(vm_->state(), [&](thread& self) {
        const rooted kept{self, loader_.get(self)};
        try {
            return class_ref{self, load_class(self, jdk::enrol_loader(self, kept), "kotlinx/coroutines/Job")};
        } catch (const java_exception&) {
            if (!exception_is(self, "java/lang/ClassNotFoundException")) throw;
            take_exception(self);
            return class_ref{};
        }
    });
}

VMKIT_DECL ref<> library::interceptor_key() const {
    using key = ref<"kotlin.coroutines.ContinuationInterceptor$Key">;
    return find("kotlin.coroutines.ContinuationInterceptor").static_field<key>("Key").get();
}

VMKIT_DECL continuation_ref library::make_continuation(const ref<>& context, const ref<>& consumer,
                                                       const ref<>& subject) const {
    return define_once(loader_, continuation_class, &continuation_bytes).construct(context, consumer, subject);
}

VMKIT_DECL ref<> library::make_interceptor(const ref<>& function, const ref<>& cancellation) const {
    const ref<> key = interceptor_key();  // First, so that a loader without Kotlin gives a lookup_error.
    return define_once(loader_, interceptor_class, &interceptor_bytes).construct(key, function, cancellation);
}

VMKIT_DECL ref<> library::cancellation_of(const ref<>& interceptor) {
    if (!interceptor.is<"vmkit.embed.KotlinInterceptor">()) return nullptr;
    return interceptor.call<class_ref>("getClass").field<ref<>>("cancellation").get(interceptor);
}

}  // namespace vmkit::embed::kotlin::detail
