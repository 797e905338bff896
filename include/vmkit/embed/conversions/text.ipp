#pragma once

#include <boost/locale/utf.hpp>
#include <iterator>

#include <vmkit/embed/conversions/text.hpp>
#include <vmkit/jdk/lang/string_contents.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::embed {
namespace detail {

/// `fault` starts the message for a unit that is part of no character.
template <class To, class From>
std::basic_string<To> transcode(std::basic_string_view<From> text, std::string_view fault) {
    namespace utf = boost::locale::utf;
    std::basic_string<To> converted;
    converted.reserve(text.size());
    for (auto next = text.begin(); next != text.end();) {
        const auto position = next - text.begin();
        const utf::code_point point = utf::utf_traits<From>::decode(next, text.end());
        if (point == utf::illegal || point == utf::incomplete)
            throw conversion_error{formatted("{}{}", fault, position)};
        utf::utf_traits<To>::encode(point, std::back_inserter(converted));
    }
    return converted;
}

inline const object* require_string(const thread& self, value given) {
    const object* const string = given.reference();
    if (string == nullptr || &class_of(string) != self.vm.core.string_class) refuse_object(string, "java.lang.String");
    return string;
}

}  // namespace detail

VMKIT_DECL value converter<std::string>::to_java(thread& self, std::string_view utf8, const destination&) {
    if (modified_utf8::is_ascii(utf8)) return jdk::new_string(self, utf8);
    return jdk::new_string(self, detail::transcode<char16_t>(utf8, "The text is not valid UTF-8 at byte "));
}

VMKIT_DECL std::string converter<std::string>::from_java(thread& self, value string) {
    const jdk::string_contents contents{self, detail::require_string(self, string)};
    if (contents.is_latin1() && modified_utf8::is_ascii(contents.bytes())) return std::string{contents.bytes()};
    return detail::transcode<char, char16_t>(jdk::utf16_of(self, string.reference()),
                                             "Only a std::u16string can hold the lone surrogate at index ");
}

VMKIT_DECL value converter<std::u16string>::to_java(thread& self, std::u16string_view units, const destination&) {
    return jdk::new_string(self, units);
}

VMKIT_DECL std::u16string converter<std::u16string>::from_java(thread& self, value string) {
    return jdk::utf16_of(self, detail::require_string(self, string));
}

}  // namespace vmkit::embed
