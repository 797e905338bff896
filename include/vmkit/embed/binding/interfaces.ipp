#pragma once

#include <algorithm>
#include <string>

#include <vmkit/embed/binding/interfaces.hpp>
#include <vmkit/embed/core/generated_classes.hpp>
#include <vmkit/embed/lookup/classes.hpp>
#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

namespace vmkit::embed {
namespace detail {

/// Whether an abstract method gets a body from Object, or from a default method in one of `supertypes`.
inline bool has_body_elsewhere(const method& abstract, const std::vector<java_class*>& supertypes) {
    return std::ranges::any_of(supertypes, [&](const java_class* other) {
        const method* const found = other->declared_method(abstract.name(), abstract.descriptor());
        if (found == nullptr || found->is_abstract() || found->is_static() || !found->is_public()) return false;
        return !other->is_interface() || other->is_subtype_of(*abstract.holder);
    });
}

/// Whether two methods differ at most in the classes of their objects.
inline bool are_erasures_of_one(const method& one, const method& other) {
    const auto shape = [](const method& declared) {
        std::vector<basic_type> types{declared.result_type};
        for (const std::string_view type : classfile::parameters{declared.descriptor()}) {
            types.push_back(classfile::basic_type_of(type));
        }
        return types;
    };
    return one.name() == other.name() && shape(one) == shape(other);
}

/// The fields of an implementing class. They are transient, so no stream can carry an address.
enum implementation_field : std::uint8_t { function_field, anchor_field };

inline std::size_t offset_in(const object* instance, implementation_field which) {
    return class_of(instance).fields[which].offset;
}

inline value call_implementation(thread& self, value* arguments) {
    const object* const receiver = arguments[0].reference();
    bound_function* const function = receiver->at<bound_function*>(offset_in(receiver, function_field));
    if (function == nullptr) throw_new(self, "java/lang/IllegalStateException", "This object has no C++ function");
    return function->call(self, arguments + 1);
}

inline void describe_implementation(classfile::class_builder& built, java_class& type) {
    using namespace classfile;
    const std::vector<method*> abstract = functional_methods(type);
    if (abstract.empty())
        throw lookup_error{formatted("{} is not an interface with one abstract method", name_of(type))};
    built.implement(type.name());
    built.field(acc_private | acc_transient, "function", "J");
    built.field(acc_private | acc_transient, "anchor", "Ljava/lang/Object;");
    for (const method* const each : abstract) built.method(acc_public | acc_native, each->name(), each->descriptor());
}

/// For an interface of the JDK it is an application's class, since caller-sensitive methods take it for their caller.
inline java_class& implementing_class(thread& self, java_class& type) {
    loader& home = type.is_public() ? loader_for(self, &type) : *type.defining_loader;
    const std::string name =
        &home == type.defining_loader ? formatted("{}$$Cpp", type.name()) : formatted("vmkit/embed/{}", type.name());
    return generated_class(self, home, name, binding_of<call_implementation>(),
                           [&](classfile::class_builder& built) { describe_implementation(built, type); });
}

/// The method whose result will do for all the others.
inline const method& most_demanding(thread& self, const java_class& implementing, const java_class& type) {
    const auto result_of = [&](const method& each) -> java_class& {
        return class_for_descriptor(self, implementing, classfile::return_descriptor(each.descriptor()));
    };
    for (const method& one : implementing.methods) {
        const auto is_served = [&](const method& other) {
            return &one == &other || result_of(one).is_subtype_of(result_of(other));
        };
        if (std::ranges::all_of(implementing.methods, is_served)) return one;
    }
    throw lookup_error{formatted("{} is not an interface with one abstract method", name_of(type))};
}

}  // namespace detail

VMKIT_DECL std::vector<method*> functional_methods(java_class& type) {
    if (!type.is_interface()) return {};
    const std::vector<java_class*> supertypes = supertypes_of(type);
    std::vector<method*> abstract;
    for (const java_class* const holder : supertypes) {
        for (method& each : holder->methods) {
            if (!each.is_abstract() || detail::has_body_elsewhere(each, supertypes)) continue;
            if (!abstract.empty() && !detail::are_erasures_of_one(*abstract.front(), each)) return {};
            const auto is_same = [&](const method* known) { return known->descriptor() == each.descriptor(); };
            if (std::ranges::none_of(abstract, is_same)) abstract.push_back(&each);
        }
    }
    return abstract;
}

VMKIT_DECL object* implement_interface(thread& self, java_class& type, std::unique_ptr<bound_function> function) {
    java_class& implementing = detail::implementing_class(self, type);
    const method& implemented = detail::most_demanding(self, implementing, type);
    if (!can_implement(self, function->descriptor(), implemented, false)) {
        throw lookup_error{formatted("The function {} does not fit {}, which has {}",
                                     signature_of("", function->descriptor()), name_of(type),
                                     signature_of(implemented.name(), implemented.descriptor()))};
    }
    bound_function* const bound = function.get();
    bound->stand_for(self, implemented, false);
    const rooted anchor{self, bound_function::anchor(self, std::move(function))};
    object* const instance = allocate_instance(self, implementing);
    instance->at<bound_function*>(detail::offset_in(instance, detail::function_field)) = bound;
    store_reference(self, instance, detail::offset_in(instance, detail::anchor_field), anchor);
    return instance;
}

VMKIT_DECL bound_function* function_behind(const object* instance) {
    if (instance == nullptr || class_of(instance).methods.empty()) return nullptr;
    const native_binding* const body =
        native_binding::behind(class_of(instance).methods.front().native_function.load());
    if (body != &binding_of<detail::call_implementation>()) return nullptr;
    return instance->at<bound_function*>(detail::offset_in(instance, detail::function_field));
}

}  // namespace vmkit::embed
