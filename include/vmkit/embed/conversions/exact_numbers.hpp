#pragma once

#include <concepts>
#include <limits>
#include <optional>
#include <type_traits>
#include <utility>

// C++'s own conversions, except that they never change a number.
namespace vmkit::embed::detail {

// These throw conversion_error. A long double holds every number that crosses.
[[noreturn]] void refuse_range(long double given, long double least, long double most);
[[noreturn]] void refuse_rounding(long double given, long double rounded);

template <class T>
concept arithmetic = std::is_arithmetic_v<T>;

template <class T>
concept kind_of_byte = std::integral<T> && sizeof(T) == 1 && !std::same_as<T, bool>;

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
concept optional_number = is_optional<T> && arithmetic<typename T::value_type>;

template <class Target, class Number>
Target exact_number(Number given) {
    using limits = std::numeric_limits<Target>;
    const auto converted = static_cast<Target>(given);
    if constexpr (std::integral<Target> && std::integral<Number>) {
        if (std::cmp_not_equal(+converted, +given)) [[unlikely]] {
            refuse_range(given, limits::min(), limits::max());
        }
    } else if constexpr (std::integral<Target>) {
        static_assert(std::integral<Number>, "Java takes a whole number here: round or cast the argument");
    } else if constexpr (limits::digits < std::numeric_limits<Number>::digits) {
        const long double before = given;
        const long double after = converted;
        if (after < before || after > before) refuse_rounding(before, after);  // NaN passes.
    }
    return converted;
}

/// One kind of byte becomes another bit for bit.
template <class Target, class Given>
Target convert_exactly(Given&& given) {
    using plain = std::decay_t<Given>;
    if constexpr (kind_of_byte<Target> && kind_of_byte<plain>) {
        return static_cast<Target>(given);
    } else if constexpr (arithmetic<Target> && arithmetic<plain>) {
        return exact_number<Target>(given);
    } else if constexpr (arithmetic<Target>) {
        // The plus finds the number behind an enumerator, an atomic or a proxy.
        static_assert(arithmetic<decltype(+given)>, "Java takes a number or a boolean here: cast the argument");
        return exact_number<Target>(+given);
    } else if constexpr (!optional_number<Target> || std::same_as<plain, std::nullopt_t>) {
        return std::forward<Given>(given);
    } else if constexpr (is_optional<plain>) {
        return given ? detail::convert_exactly<Target>(*given) : Target{};
    } else if constexpr (std::convertible_to<Given, typename Target::value_type>) {
        return detail::convert_exactly<typename Target::value_type>(given);
    } else {
        return std::forward<Given>(given);
    }
}

/// A parameter that converts its argument exactly, for a function that cannot be a template.
template <class Number>
class exact_parameter {
public:
    exact_parameter() = default;
    template <std::convertible_to<Number> Given>
    exact_parameter(const Given& given) : number_{detail::convert_exactly<Number>(given)} {}

    operator const Number&() const { return number_; }

private:
    Number number_{};
};

template <class T, class Plain = std::decay_t<T>>
using exact_if_number = std::conditional_t<arithmetic<Plain> || optional_number<Plain>, exact_parameter<Plain>, T>;

}  // namespace vmkit::embed::detail
