#pragma once

#include <cstddef>
#include <optional>

#include <vmkit/embed/converter.hpp>

namespace vmkit::embed {
namespace detail {

template <class T>
constexpr auto boxed_descriptor() {
    using enum basic_type;
    if constexpr (type_of<T> == boolean) return descriptor_for<"java.lang.Boolean">;
    if constexpr (type_of<T> == char_) return descriptor_for<"java.lang.Character">;
    if constexpr (type_of<T> == float_) return descriptor_for<"java.lang.Float">;
    if constexpr (type_of<T> == double_) return descriptor_for<"java.lang.Double">;
    if constexpr (type_of<T> == byte) return descriptor_for<"java.lang.Byte">;
    if constexpr (type_of<T> == short_) return descriptor_for<"java.lang.Short">;
    if constexpr (type_of<T> == int_) return descriptor_for<"java.lang.Integer">;
    if constexpr (type_of<T> == long_) return descriptor_for<"java.lang.Long">;
    if constexpr (type_of<T> == reference) return descriptor_of<T>;
}

}  // namespace detail

/// Empty is null, so a number crosses in its box.
template <class T>
struct converter<std::optional<T>> {
    static constexpr auto descriptor = detail::boxed_descriptor<T>();

    static value to_java(thread& self, const std::optional<T>& given, const destination& where) {
        return given ? embed::to_object(self, *given, where) : nullptr;
    }
    static std::optional<T> from_java(thread& self, value given) {
        if (given.reference() == nullptr) return std::nullopt;
        return embed::from_java<T>(self, given, basic_type::reference);
    }
};

template <class Null>
    requires std::same_as<Null, std::nullptr_t> || std::same_as<Null, std::nullopt_t>
struct converter<Null> {
    static constexpr auto descriptor = descriptor_for<"java.lang.Object">;
    static value to_java(thread&, Null, const destination&) { return nullptr; }
};

}  // namespace vmkit::embed
