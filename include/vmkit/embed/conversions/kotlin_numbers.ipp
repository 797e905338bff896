#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/embed/binding/interfaces.hpp>
#include <vmkit/embed/conversions/exact_numbers.hpp>
#include <vmkit/embed/conversions/kotlin_numbers.hpp>
#include <vmkit/embed/lookup/generic_signatures.hpp>
#include <vmkit/embed/lookup/members.hpp>
#include <vmkit/jdk/boxing.hpp>
#include <vmkit/runtime/classes/loader.hpp>

namespace vmkit::embed {
namespace detail {

template <class Whole>
value exact_whole_number(long double number) {
    using limits = std::numeric_limits<Whole>;
    if (number < limits::min() || number > limits::max()) refuse_range(number, limits::min(), limits::max());
    if (std::isnan(number)) refuse_rounding(number, 0);
    const auto whole = static_cast<Whole>(number);
    if (whole != number) refuse_rounding(number, whole);
    return +whole;
}

inline bool is_compiled_by_kotlin(const java_class& type) {
    if (type.file == nullptr || type.defining_loader->is_boot_or_platform()) return false;
    const classfile::constant_pool& pool = type.file->pool;
    for (std::size_t index = 1; index < pool.size(); ++index) {
        if (pool.tag(index) == classfile::constant_tag::utf8 && pool.utf8(index) == "Lkotlin/Metadata;") return true;
    }
    return false;
}

inline std::optional<basic_type> number_type_named(std::string_view generic_type) {
    const auto* const found = std::ranges::find(number_types, generics::class_name_of(generic_type), jdk::wrapper_name);
    return found != number_types.end() ? std::optional{*found} : std::nullopt;
}

/// What the method of a functional interface gives, where that is declared as `generic_type`. A suspend function gives
/// it to its last parameter.
inline std::optional<basic_type> number_given_by(const method& abstract, java_class& type,
                                                 std::string_view generic_type) {
    const generics::types arguments = generics::arguments_of(generic_type);
    const auto actual = [&](std::string_view each) {
        return generics::substitute(each, *abstract.holder, type, arguments);
    };
    const generics::method_type declared = generics::type_of(abstract);
    const std::optional<basic_type> returned = number_type_named(actual(declared.result));
    if (returned || declared.parameters.empty()) return returned;

    const std::string_view last = actual(declared.parameters.back());
    const generics::types resumed_with = generics::arguments_of(last);
    if (generics::class_name_of(last) != "kotlin/coroutines/Continuation" || resumed_with.empty()) return std::nullopt;
    return number_type_named(last == declared.parameters.back() ? actual(resumed_with[0]) : resumed_with[0]);
}

inline void guard_function(bound_function& function, java_class& type, std::string_view generic_type) {
    for (const method* const each : functional_methods(type)) {
        if (const std::optional<basic_type> number = number_given_by(*each, type, generic_type)) {
            function.demand_number(*number);
        }
    }
}

/// Counts from the end, since a constructor's signature lacks the parameters that the compiler has put first.
inline std::string_view generic_parameter(const method& declared, std::size_t from_end) {
    const generics::types all = generics::type_of(declared).parameters;
    return from_end < all.size() ? all[all.size() - 1 - from_end] : std::string_view{};
}

/// The method that was found may be a bridge, whose type variables only a supertype shows.
inline void guard_number(thread& self, const method& called, java_class& receiver, std::size_t from_end,
                         const object* number) {
    for (const java_class* const holder : supertypes_of(receiver)) {
        const method* const declared = holder->declared_method(called.name(), called.descriptor());
        if (declared == nullptr) continue;
        const std::string_view type =
            generics::substitute(generic_parameter(*declared, from_end), *holder, receiver, {});
        if (const std::optional<basic_type> wanted = number_type_named(type)) unbox_exactly(self, number, *wanted);
    }
}

}  // namespace detail

VMKIT_DECL std::optional<basic_type> number_type_of(const object* candidate) {
    if (candidate == nullptr) return std::nullopt;
    const basic_type type = primitive_behind(class_of(candidate));
    return std::ranges::find(number_types, type) != number_types.end() ? std::optional{type} : std::nullopt;
}

VMKIT_DECL value unbox_exactly(thread& self, const object* wrapper, basic_type wanted) {
    const std::optional<value> whole = jdk::unbox(self, wrapper, basic_type::long_);
    const long double number = whole ? static_cast<long double>(whole->as<std::int64_t>())
                                     : jdk::unbox(self, wrapper, basic_type::double_)->as<double>();
    switch (wanted) {
    case basic_type::byte: return detail::exact_whole_number<std::int8_t>(number);
    case basic_type::short_: return detail::exact_whole_number<std::int16_t>(number);
    case basic_type::int_: return detail::exact_whole_number<std::int32_t>(number);
    case basic_type::long_: return detail::exact_whole_number<std::int64_t>(number);
    case basic_type::float_: return detail::exact_number<float>(number);
    default: return detail::exact_number<double>(number);
    }
}

VMKIT_DECL bool may_cut_numbers_short(const method& declared) {
    if (!detail::is_compiled_by_kotlin(*declared.holder)) return false;
    for (const std::string_view each : classfile::parameters{declared.descriptor()}) {
        if (each == object_descriptor && !declared.is_static()) return true;
    }
    return std::ranges::any_of(generics::type_of(declared).parameters, [](std::string_view parameter) {
        return std::ranges::any_of(number_types, [&](basic_type number) {
            return parameter.find(jdk::wrapper_name(number)) != std::string_view::npos;
        });
    });
}

VMKIT_DECL void guard_kotlin_arguments(thread& self, const callee& called,
                                       std::span<const held_value* const> arguments) {
    const bool has_receiver = called.kind == member_kind::instance_member;
    const object* const receiver = has_receiver ? arguments.front()->get().reference() : nullptr;
    for (std::size_t index = has_receiver ? 1 : 0; index != arguments.size(); ++index) {
        if (arguments[index]->type() != basic_type::reference) continue;
        const object* const given = arguments[index]->get().reference();
        const std::size_t from_end = arguments.size() - 1 - index;
        if (bound_function* const function = function_behind(given)) {
            const std::string_view generic_type = detail::generic_parameter(called.resolved(), from_end);
            detail::guard_function(*function, *called.parameters[index], generic_type);
        } else if (receiver != nullptr && number_type_of(given)) {
            detail::guard_number(self, called.resolved(), class_of(receiver), from_end, given);
        }
    }
}

VMKIT_DECL void guard_kotlin_field(const field& target, java_class& type, const object* stored) {
    bound_function* const function = type.is_interface() ? function_behind(stored) : nullptr;
    if (function == nullptr || !detail::is_compiled_by_kotlin(*target.holder)) return;
    detail::guard_function(*function, type, generics::signature_of(target));
}

}  // namespace vmkit::embed
