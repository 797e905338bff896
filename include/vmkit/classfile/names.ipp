#pragma once

#include <algorithm>

#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/classfile/names.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::classfile {

namespace detail {

inline bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }

/// Everything beyond ASCII passes for a letter: telling them apart would take the library's Unicode tables.
inline bool is_name_character(char c, name_rules rules) {
    if (rules == name_rules::unqualified) return c != '.' && c != ';' && c != '[' && c != '/';
    const bool is_letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    return is_letter || is_ascii_digit(c) || c == '_' || c == '$' || (c & 0x80) != 0;
}

inline bool is_binary_name(std::string_view name, name_rules rules) {
    if (name.empty()) return false;
    if (rules == name_rules::lenient) return name.find(';') == name.npos;  // That would end it in a descriptor.
    if (rules == name_rules::identifiers ? is_ascii_digit(name.front()) : name.front() == '/' || name.back() == '/') {
        return false;
    }
    char previous = '\0';
    for (const char c : name) {
        if (c == '/' ? previous == '/' : !is_name_character(c, rules)) return false;
        previous = c;
    }
    return true;
}

}  // namespace detail

VMKIT_DECL bool is_class_name(std::string_view name, name_rules rules) {
    return name.starts_with('[') ? is_field_descriptor(name, rules) : detail::is_binary_name(name, rules);
}

VMKIT_DECL bool is_field_name(std::string_view name, name_rules rules) {
    if (rules == name_rules::lenient) return true;
    if (name.empty() || (rules == name_rules::identifiers && detail::is_ascii_digit(name.front()))) return false;
    return std::all_of(name.begin(), name.end(), [rules](char c) { return detail::is_name_character(c, rules); });
}

VMKIT_DECL bool is_method_name(std::string_view name, name_rules rules) {
    if (name.starts_with('<')) return name == "<init>" || name == "<clinit>";
    if (rules == name_rules::lenient) return true;
    return is_field_name(name, rules) && name.find('<') == name.npos && name.find('>') == name.npos;
}

VMKIT_DECL bool is_field_descriptor(std::string_view descriptor, name_rules rules) {
    constexpr std::size_t max_dimensions = 255;
    const std::size_t dimensions = descriptor.find_first_not_of('[');
    if (dimensions > max_dimensions) return false;
    const std::string_view element = descriptor.substr(dimensions);
    if (element.size() == 1) return is_primitive(basic_type_of(element));
    return element.starts_with('L') && element.ends_with(';') && detail::is_binary_name(class_name_of(element), rules);
}

VMKIT_DECL std::optional<unsigned> check_method_descriptor(std::string_view descriptor, name_rules rules) {
    if (!descriptor.starts_with('(')) return std::nullopt;
    unsigned slots = 0;
    auto parameter = parameters{descriptor}.begin();
    for (; parameter != parameters::sentinel{}; ++parameter) {
        if (!is_field_descriptor(*parameter, rules)) return std::nullopt;
        slots += slots_of(basic_type_of(*parameter));
    }
    if (parameter.rest().empty()) return std::nullopt;
    const std::string_view result = parameter.rest().substr(1);
    if (result != "V" && !is_field_descriptor(result, rules)) return std::nullopt;
    return slots;
}

}  // namespace vmkit::classfile
