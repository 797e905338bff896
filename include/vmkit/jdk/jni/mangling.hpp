#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/support/modified_utf8.hpp>

// The names of the C functions behind native methods (JNI specification, "Resolving Native Method Names").
namespace vmkit::jdk::jni {

/// Empty if a part of the name starts with a digit from 0 to 3, which would read as an escape.
inline std::optional<std::string> mangle(std::string_view name) {
    std::string mangled;
    for (bool starts_part = true; !name.empty();) {
        const char16_t unit = modified_utf8::take_unit(name);
        if (starts_part && unit >= u'0' && unit <= u'3') return std::nullopt;
        starts_part = unit == u'/';

        if ((unit >= u'a' && unit <= u'z') || (unit >= u'A' && unit <= u'Z') || (unit >= u'0' && unit <= u'9')) {
            mangled += static_cast<char>(unit);
            continue;
        }
        switch (unit) {
        case u'/': mangled += '_'; break;
        case u'_': mangled += "_1"; break;
        case u';': mangled += "_2"; break;
        case u'[': mangled += "_3"; break;
        default:
            mangled += "_0";
            for (const int shift : {12, 8, 4, 0}) mangled += "0123456789abcdef"[unit >> shift & 0xF];
        }
    }
    return mangled;
}

/// `Java_p_C_m`
inline std::optional<std::string> short_name(std::string_view class_name, std::string_view name) {
    const auto mangled_class = mangle(class_name);
    const auto mangled_name = mangle(name);
    if (!mangled_class || !mangled_name) return std::nullopt;
    return "Java_" + *mangled_class + '_' + *mangled_name;
}

/// `Java_p_C_m__I`, which tells overloads apart.
inline std::optional<std::string> long_name(std::string_view class_name, std::string_view name,
                                            std::string_view descriptor) {
    const std::size_t parameters_size = descriptor.size() - classfile::return_descriptor(descriptor).size() - 2;
    const auto prefix = short_name(class_name, name);
    const auto mangled_parameters = mangle(descriptor.substr(1, parameters_size));
    if (!prefix || !mangled_parameters) return std::nullopt;
    return *prefix + "__" + *mangled_parameters;
}

}  // namespace vmkit::jdk::jni
