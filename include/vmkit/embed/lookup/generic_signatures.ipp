#pragma once

#include <algorithm>

#include <vmkit/embed/lookup/generic_signatures.hpp>
#include <vmkit/jdk/reflection/raw_attributes.hpp>

namespace vmkit::embed::generics {
namespace detail {

inline bool take(std::string_view& rest, char letter) {
    if (!rest.starts_with(letter)) return false;
    rest.remove_prefix(1);
    return true;
}

/// It takes at least one character, if there is one.
inline std::string_view take_type(std::string_view& rest) {
    if (!take(rest, '+')) take(rest, '-');
    std::size_t last = rest.find_first_not_of('[');
    if (last < rest.size() && (rest[last] == 'L' || rest[last] == 'T')) {
        for (int depth = 0; last != rest.size() && (rest[last] != ';' || depth != 0); ++last) {
            if (rest[last] == '<') ++depth;
            if (rest[last] == '>') --depth;
        }
    }
    const std::string_view type = last < rest.size() ? rest.substr(0, last + 1) : std::string_view{};
    rest.remove_prefix(type.empty() ? rest.size() : type.size());
    return type;
}

inline types take_types_until(std::string_view& rest, char closer) {
    types found;
    while (!rest.empty() && !take(rest, closer)) found.push_back(take_type(rest));
    return found;
}

/// The names in "<K:Ljava/lang/Object;V::Ljava/lang/Runnable;>".
inline types take_variables(std::string_view& rest) {
    types names;
    if (!take(rest, '<')) return names;
    while (!rest.empty() && !take(rest, '>')) {
        names.push_back(rest.substr(0, rest.find(':')));
        rest.remove_prefix(names.back().size());
        while (take(rest, ':')) {
            if (!rest.starts_with(':')) take_type(rest);
        }
    }
    return names;
}

/// Any other type than one of the `variables` is returned as it is.
inline std::string_view look_up(std::string_view type, const types& variables, const types& arguments) {
    if (!type.starts_with('T')) return type;
    const auto found = std::ranges::find(variables, type.substr(1, type.size() - 2));
    if (found == variables.end()) return type;
    const auto index = static_cast<std::size_t>(found - variables.begin());
    return index < arguments.size() ? arguments[index] : std::string_view{};
}

/// The direct supertype of `type` by way of which it is a `wanted`.
inline const java_class* parent_towards(const java_class& type, const java_class& wanted) {
    if (type.super != nullptr && type.super->is_subtype_of(wanted)) return type.super;
    for (const java_class* const each : type.interfaces) {
        if (each->is_subtype_of(wanted)) return each;
    }
    return nullptr;
}

}  // namespace detail

VMKIT_DECL std::string_view signature_of(const method& declared) {
    return declared.holder->file->signature(jdk::declaration_of(declared)).value_or("");
}

VMKIT_DECL std::string_view signature_of(const field& declared) {
    return declared.holder->file->signature(jdk::declaration_of(declared)).value_or("");
}

VMKIT_DECL std::string_view class_name_of(std::string_view type) {
    return detail::take(type, 'L') ? type.substr(0, type.find_first_of("<;")) : std::string_view{};
}

VMKIT_DECL types arguments_of(std::string_view type) {
    if (type.find('<') == std::string_view::npos) return {};
    type.remove_prefix(type.find('<') + 1);
    const types found = detail::take_types_until(type, '>');
    return type == ";" ? found : types{};  // Otherwise they are an outer class's.
}

VMKIT_DECL method_type type_of(const method& declared) {
    std::string_view rest = signature_of(declared);
    const types own_variables = detail::take_variables(rest);
    if (!detail::take(rest, '(')) return {};
    types parameters = detail::take_types_until(rest, ')');
    for (std::string_view& each : parameters) each = detail::look_up(each, own_variables, {});
    return {parameters, detail::look_up(detail::take_type(rest), own_variables, {})};
}

VMKIT_DECL std::string_view substitute(std::string_view type, const java_class& holder, const java_class& subtype,
                                       const types& arguments) {
    if (subtype.file == nullptr) return {};
    std::string_view rest = subtype.file->signature(*subtype.file).value_or("");
    const types variables = detail::take_variables(rest);
    if (&subtype == &holder) return detail::look_up(type, variables, arguments);

    const java_class* const parent = detail::parent_towards(subtype, holder);
    if (parent == nullptr) return {};
    types passed;
    while (!rest.empty()) {
        const std::string_view supertype = detail::take_type(rest);
        if (class_name_of(supertype) == parent->name()) passed = arguments_of(supertype);
    }
    for (std::string_view& each : passed) each = detail::look_up(each, variables, arguments);
    return substitute(type, holder, *parent, passed);
}

}  // namespace vmkit::embed::generics
