#pragma once

#include <array>
#include <optional>
#include <span>

#include <vmkit/embed/calls/callee.hpp>
#include <vmkit/runtime/classes/field.hpp>

/// Where a type variable stands for Int, Java casts to Integer. Kotlin takes any Number, and cuts it short. A function
/// type has nothing but type variables, so the generic signatures must tell which numbers are meant.
/// The thread is running, and nothing here collects.
namespace vmkit::embed {

/// From the widest.
inline constexpr std::array number_types{basic_type::double_, basic_type::float_, basic_type::long_,
                                         basic_type::int_,    basic_type::short_, basic_type::byte};

/// The type of the number in a wrapper. Empty for any other object, and for null.
std::optional<basic_type> number_type_of(const object* candidate);
/// That number as any other type that holds it. Throws conversion_error.
value unbox_exactly(thread& self, const object* wrapper, basic_type wanted);

/// Whether it is Kotlin's, and could take a number or a function that gives one for a type variable.
bool may_cut_numbers_short(const method& declared);

/// For a call of such a method. Throws conversion_error for a number that would be changed, and has the C++ functions
/// among the arguments check their results from now on.
void guard_kotlin_arguments(thread& self, const callee& called, std::span<const held_value* const> arguments);
/// The same for what is stored in any field, whose class is `type`.
void guard_kotlin_field(const field& target, java_class& type, const object* stored);

}  // namespace vmkit::embed
