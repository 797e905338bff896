#pragma once

#include <string>
#include <string_view>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/threads/thread.hpp>

// Which Java values may stand for which, and how one becomes another. The thread is running.
namespace vmkit::embed {

/// As Java source spells it, in UTF-8: "java.lang.String[]".
std::string name_of(const java_class& type);
std::string name_of_descriptor(std::string_view descriptor);

/// The supertype, or the class itself, that has this internal name in whichever loader. Null if there is none.
java_class* supertype_named(java_class& type, std::string_view name);
/// Whether an instance of `type` is one of the type in `descriptor`, going by names alone.
bool is_subtype_by_name(java_class& type, std::string_view descriptor);

/// The primitive type that `type` is or wraps; otherwise `reference`.
basic_type primitive_behind(const java_class& type);
/// Returns a class itself, and its wrapper for a primitive type.
java_class& boxed_class(thread& self, java_class& type);

/// Throws null_error or conversion_error, to say that `found` is not what `expected` describes. Never collects.
[[noreturn]] void refuse_object(const object* found, std::string_view expected);

/// Returns `candidate` if it is null or has a supertype of that name. Never collects.
object* require_named_type(object* candidate, std::string_view descriptor);

/// Never collects.
inline bool is_assignable(thread& self, const object* candidate, java_class& wanted) {
    if (candidate == nullptr) return true;
    java_class& type = class_of(candidate);
    return wanted.is_in_display() ? type.is_subtype_of(wanted) : cache_subtype_check(self, type, wanted);
}

/// Throws the conversion_error for an object that is not assignable. `role` starts the message. Never collects.
[[noreturn]] void refuse_assignment(const object* found, const java_class& wanted, std::string_view role);

/// Widens, boxes or unboxes as Java does, but never rounds. Void becomes null. Throws conversion_error.
value change_type(thread& self, value given, basic_type from, basic_type to);
/// The same, and checks the class of an object.
value assign(thread& self, value given, basic_type from, java_class& to, std::string_view role);

/// `assign`, for a byte or its box whose bits are those of an unsigned number.
value assign_unsigned_byte(thread& self, value given, basic_type from, java_class& to, std::string_view role);

/// Whether some value of type `from` converts to `to`, through a cast if need be.
bool may_convert(thread& self, java_class& from, java_class& to);

}  // namespace vmkit::embed
