#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <vmkit/embed/conversions/optionals.hpp>
#include <vmkit/embed/converter.hpp>

// Text crosses whole or not at all: invalid UTF-8, or a lone surrogate that UTF-8 cannot hold, is a conversion_error.
namespace vmkit::embed {

template <>
struct converter<std::string> {
    static constexpr auto descriptor = descriptor_for<"java.lang.String">;
    static value to_java(thread& self, std::string_view utf8, const destination&);
    static std::string from_java(thread& self, value string);
};

template <>
struct converter<std::u16string> {
    static constexpr auto descriptor = descriptor_for<"java.lang.String">;
    static value to_java(thread& self, std::u16string_view units, const destination&);
    static std::u16string from_java(thread& self, value string);
};

template <class Unit>
    requires has_converter<std::basic_string<Unit>>
struct converter<std::basic_string_view<Unit>> : converter<std::basic_string<Unit>> {
    using storage = std::basic_string<Unit>;
    static std::basic_string_view<Unit> view(storage& text) { return text; }
};

/// A null pointer is null.
template <class Unit>
    requires std::same_as<const Unit, const char> || std::same_as<const Unit, const char16_t>
struct converter<Unit*> {
    using text = std::basic_string<std::remove_const_t<Unit>>;
    using storage = std::optional<text>;
    static constexpr auto descriptor = converter<text>::descriptor;

    static value to_java(thread& self, Unit* given, const destination& where) {
        return given == nullptr ? value{} : converter<text>::to_java(self, given, where);
    }
    static Unit* view(storage& stored) { return stored ? stored->data() : nullptr; }
};

}  // namespace vmkit::embed
