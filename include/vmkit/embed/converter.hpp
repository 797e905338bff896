#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include <vmkit/embed/conversions/exact_numbers.hpp>
#include <vmkit/embed/core/assignment.hpp>
#include <vmkit/embed/core/descriptors.hpp>
#include <vmkit/embed/entry.hpp>

namespace vmkit::embed {

/// How a C++ type crosses to Java and back. Specialise it for a type of yours, in terms of one that crosses already:
///
///     using java_type = std::string;                  // Or a number, a vector, a ref<"...">.
///     static java_type to_java(jvm& vm, const T&);    // Either may be left out. Both may call Java, block and throw.
///     static T from_java(jvm& vm, java_type);
///
/// The kit's own converters work a floor lower, on a running thread:
///
///     static constexpr auto descriptor;
///     static value to_java(thread&, const T&, const destination&);
///     static T from_java(thread&, value);             // Checks an object, which may be null or of any class.
///
/// One for a view has, in place of `from_java`, the `storage` that a bound function's argument lies in, and
/// `T view(storage&)`. One for a view that can be written to also has `update_view` and `update_array`.
template <class T>
struct converter;

/// Where a value is going in Java.
struct destination {
    /// Null if the value's own type decides.
    java_class* type = nullptr;
    /// A class whose loader finds the classes that C++ types name. Null for the system loader.
    const java_class* user = nullptr;
};

template <>
struct converter<void> {
    static constexpr auto descriptor = descriptor_for<"void">;
    static void from_java(thread&, value) {}
};

template <class T>
concept has_converter = requires { sizeof(converter<std::decay_t<T>>); };

template <class T>
concept converts_through_another = requires { typename converter<T>::java_type; };

template <class T>
concept converts_as_view = requires { typename converter<T>::storage; };

/// It crosses as a byte, whose sign would be wrong in any wider type.
template <class T>
inline constexpr bool is_unsigned_byte = std::same_as<T, std::uint8_t> || std::same_as<T, std::byte>;
template <class T>
inline constexpr bool is_unsigned_byte<std::optional<T>> = is_unsigned_byte<T>;
template <converts_through_another T>
inline constexpr bool is_unsigned_byte<T> = is_unsigned_byte<typename converter<T>::java_type>;

jvm& jvm_of(const thread& self);

namespace detail {

template <class T>
constexpr auto find_descriptor() {
    static_assert(has_converter<T>, "This type cannot cross to Java: specialise vmkit::embed::converter for it");
    if constexpr (converts_through_another<T>) {
        return find_descriptor<typename converter<T>::java_type>();
    } else {
        return converter<T>::descriptor;
    }
}

template <class Action>
auto while_safe(thread& self, const Action& action) {
    const host_scope outside{self};
    return action();
}

}  // namespace detail

/// The descriptor of a type, or of a signature: `descriptor_of<int(std::string)>` is "(Ljava/lang/String;)I".
template <class T>
inline constexpr auto descriptor_of = detail::find_descriptor<std::decay_t<T>>();

template <class Result, class... Parameters>
inline constexpr auto descriptor_of<Result(Parameters...)> =
    (boost::hana::string_c<'('> + ... + descriptor_of<Parameters>)+boost::hana::string_c<')'> + descriptor_of<Result>;

template <class T>
inline constexpr basic_type type_of = classfile::basic_type_of(text_of(descriptor_of<std::decay_t<T>>));

/// The Java value, whose type is `type_of<T>`.
template <class T>
value to_java(thread& self, T&& given, const destination& where) {
    using plain = std::decay_t<T>;
    if constexpr (converts_through_another<plain>) {
        using between = typename converter<plain>::java_type;
        const auto convert = [&] {
            return detail::convert_exactly<between>(converter<plain>::to_java(jvm_of(self), given));
        };
        return embed::to_java(self, detail::while_safe(self, convert), where);
    } else {
        return converter<plain>::to_java(self, std::forward<T>(given), where);
    }
}

/// The C++ value for a Java one of type `actual`, which is widened, boxed or unboxed as need be.
template <class T>
[[gnu::always_inline]] inline T from_java(thread& self, value given, basic_type actual) {
    static_assert(!converts_as_view<T>, "Nothing would own what this view shows: take a std::string or a std::vector");
    if constexpr (converts_through_another<T>) {
        auto between = embed::from_java<typename converter<T>::java_type>(self, given, actual);
        return detail::while_safe(self, [&] { return converter<T>::from_java(jvm_of(self), std::move(between)); });
    } else {
        return converter<T>::from_java(self,
                                       actual == type_of<T> ? given : change_type(self, given, actual, type_of<T>));
    }
}

/// The same as `to_java`, with a primitive in its box.
template <class T>
object* to_object(thread& self, T&& given, const destination& where) {
    const value converted = embed::to_java(self, std::forward<T>(given), where);
    return change_type(self, converted, type_of<T>, basic_type::reference).reference();
}

}  // namespace vmkit::embed
