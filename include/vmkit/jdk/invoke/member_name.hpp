#pragma once

#include <cstdint>

#include <vmkit/classfile/constant_pool.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>

namespace vmkit::jdk {

/// MemberName.flags: a member's modifiers, what sort of member it is, and how it is reached.
struct member_flags {
    static constexpr std::int32_t is_method = 0x10000;
    static constexpr std::int32_t is_constructor = 0x20000;
    static constexpr std::int32_t is_field = 0x40000;
    static constexpr std::int32_t is_caller_sensitive = 0x100000;
    static constexpr std::int32_t is_trusted_final = 0x200000;
    static constexpr int kind_shift = 24;

    std::int32_t bits;

    bool has(std::int32_t any_of) const { return (bits & any_of) != 0; }
    classfile::reference_kind kind() const { return static_cast<classfile::reference_kind>(bits >> kind_shift & 0xF); }
    void add_kind(classfile::reference_kind added) { bits |= static_cast<std::int32_t>(added) << kind_shift; }
};

inline member_flags& flags_of_member_name(const thread& self, const object* member_name) {
    return member_name->at<member_flags>(fields_of(self).member_name_flags);
}

/// Its method or field; null until it is resolved.
inline member* member_of_member_name(const thread& self, const object* member_name) {
    return member_name->at<low_ptr<member>>(fields_of(self).member_name_member);
}

/// Makes a MemberName stand for a call that was resolved through `named`.
void describe_call(thread& self, object* member_name, java_class& named, call_target target);

/// Makes a MemberName stand for reading or writing a field. Never collects.
void describe_field(thread& self, object* member_name, field& described, bool is_setter);

/// MethodHandleNatives.resolve: finds the member that a MemberName names, and returns the MemberName.
/// `caller` is a Class, or null to skip all checks. Failure is a LinkageError or, if `is_speculative`, null.
object* resolve_member_name(thread& self, object* member_name, object* caller, std::int32_t lookup_mode,
                            bool is_speculative);

/// The first step of JVMS 5.4.3.5: throws the LinkageError that an instruction naming this member would. Java looks the
/// member up again, but would report a failure as a different error.
void resolve_handle_member(thread& self, java_class& from, java_class& named, classfile::reference_kind kind,
                           const classfile::member_ref_constant& reference);

}  // namespace vmkit::jdk
