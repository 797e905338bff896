#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <vmkit/embed/conversions/exact_numbers.hpp>
#include <vmkit/embed/converter.hpp>

namespace vmkit::embed {
namespace detail {

/// `T` has the bits of a Java primitive, whose C++ counterpart is `Primitive`.
template <class T, class_name Name, class Primitive = T>
struct same_bits {
    using primitive = Primitive;
    static constexpr auto descriptor = descriptor_for<Name>;
    static constexpr bool is_bitwise = !std::same_as<T, bool>;

    static value to_java(thread&, T given, const destination&) { return +static_cast<Primitive>(given); }
    static T from_java(thread&, value given) { return static_cast<T>(given.as<Primitive>()); }
};

/// `T` is unsigned, and crosses as a signed type if its value fits.
template <class T, class_name Name, class Primitive>
struct same_number {
    using primitive = Primitive;
    static constexpr auto descriptor = descriptor_for<Name>;

    static value to_java(thread&, T given, const destination&) { return exact_number<Primitive>(given); }
    static T from_java(thread&, value given) { return exact_number<T>(given.as<Primitive>()); }
};

}  // namespace detail

// clang-format off
template <> struct converter<bool> : detail::same_bits<bool, "boolean"> {};
template <> struct converter<char16_t> : detail::same_bits<char16_t, "char"> {};
template <> struct converter<std::int8_t> : detail::same_bits<std::int8_t, "byte"> {};
template <> struct converter<std::uint8_t> : detail::same_bits<std::uint8_t, "byte", std::int8_t> {};
template <> struct converter<std::byte> : detail::same_bits<std::byte, "byte", std::int8_t> {};
template <> struct converter<short> : detail::same_bits<short, "short"> {};
template <> struct converter<int> : detail::same_bits<int, "int"> {};
template <> struct converter<long> : detail::same_bits<long, "long"> {};
template <> struct converter<long long> : detail::same_bits<long long, "long", std::int64_t> {};
template <> struct converter<float> : detail::same_bits<float, "float"> {};
template <> struct converter<double> : detail::same_bits<double, "double"> {};

template <> struct converter<unsigned short> : detail::same_number<unsigned short, "int", std::int32_t> {};
template <> struct converter<unsigned> : detail::same_number<unsigned, "long", std::int64_t> {};
template <> struct converter<unsigned long> : detail::same_number<unsigned long, "long", std::int64_t> {};
template <> struct converter<unsigned long long> : detail::same_number<unsigned long long, "long", std::int64_t> {};
// clang-format on

}  // namespace vmkit::embed
