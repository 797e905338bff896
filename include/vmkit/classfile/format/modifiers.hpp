#pragma once

#include <bit>
#include <cstdint>

#include <vmkit/classfile/class_file.hpp>

// Which combinations of flags are legal (JVMS 4.1, 4.5, 4.6), with the allowances that old compilers' output needs.
namespace vmkit::classfile::format {

inline bool has_one_visibility_at_most(const member& of) {
    return std::popcount(static_cast<unsigned>(of.flags & (acc_public | acc_private | acc_protected))) <= 1;
}

inline bool are_legal_class_flags(std::uint16_t flags, std::uint16_t major_version) {
    const auto is = [flags](std::uint16_t any_of) { return (flags & any_of) != 0; };
    const bool since_5 = major_version >= version::java_5;
    if (is(acc_abstract) && is(acc_final)) return false;
    if (is(acc_interface)) return is(acc_abstract) && !(since_5 && is(acc_super | acc_enum));
    return !(since_5 && is(acc_annotation));
}

inline bool has_legal_field_flags(const class_file& file, const member& field) {
    if (!has_one_visibility_at_most(field) || (field.is(acc_final) && field.is(acc_volatile))) return false;
    if (!file.is(acc_interface)) return true;
    if (field.is(acc_transient) || (file.major_version >= version::java_5 && field.is(acc_enum))) return false;
    return field.is(acc_public) && field.is(acc_static) && field.is(acc_final);
}

/// Not for `<clinit>`.
inline bool has_legal_method_flags(const class_file& file, const member& method) {
    const bool since_5 = file.major_version >= version::java_5;
    if (method.is(acc_abstract)) {
        if (method.is(acc_final | acc_native | acc_static)) return false;
        if (method.is(acc_private) && (since_5 || !file.is(acc_interface))) return false;
        if (since_5 && method.is(acc_synchronized)) return false;
        if (since_5 && file.major_version < version::java_17 && method.is(acc_strict)) return false;
    }
    if (!file.is(acc_interface)) {
        if (!has_one_visibility_at_most(method)) return false;
        if (file.name(method) != "<init>") return true;
        return !method.is(acc_static | acc_final | acc_synchronized | acc_native | acc_abstract) &&
               !(since_5 && method.is(acc_bridge));
    }
    if (file.major_version < version::java_8) {
        return method.is(acc_public) && method.is(acc_abstract) && !(since_5 && method.is(acc_protected));
    }
    return method.is(acc_public) != method.is(acc_private) &&
           !method.is(acc_protected | acc_final | acc_native | acc_synchronized);
}

}  // namespace vmkit::classfile::format
