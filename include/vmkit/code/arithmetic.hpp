#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>

/// Java's operators, as functions. The interpreter runs them, and compilers fold constants with them.
namespace vmkit::code::arithmetic {

/// Integers wrap, so they are computed without a sign.
template <class T>
constexpr auto wrapping(T number) {
    if constexpr (std::integral<T>) {
        return static_cast<std::make_unsigned_t<T>>(number);
    } else {
        return number;
    }
}

struct add {
    static constexpr std::string_view name = "add";
    template <class T>
    static constexpr T apply(T left, T right) {
        return static_cast<T>(wrapping(left) + wrapping(right));
    }
};

struct subtract {
    static constexpr std::string_view name = "subtract";
    template <class T>
    static constexpr T apply(T left, T right) {
        return static_cast<T>(wrapping(left) - wrapping(right));
    }
};

struct multiply {
    static constexpr std::string_view name = "multiply";
    template <class T>
    static constexpr T apply(T left, T right) {
        return static_cast<T>(wrapping(left) * wrapping(right));
    }
};

struct negate {
    static constexpr std::string_view name = "negate";
    template <class T>
    static constexpr T apply(T number) {
        return static_cast<T>(-wrapping(number));
    }
};

/// An integer divisor is not zero. The least integer divided by -1 is itself.
struct divide {
    static constexpr std::string_view name = "divide";
    template <class T>
    static constexpr T apply(T left, T right) {
        return std::integral<T> && right == -1 ? negate::apply(left) : left / right;
    }
};

/// An integer divisor is not zero.
struct remainder {
    static constexpr std::string_view name = "remainder";
    template <class T>
    static constexpr T apply(T left, T right) {
        if constexpr (std::integral<T>) {
            return right == -1 ? 0 : left % right;
        } else {
            // Scripting languages keep their integers in doubles, and fmod takes a step for each bit of the quotient.
            constexpr T limit = 0x1p62;
            if (left >= 1 && left < limit && right >= 1 && right < limit) {
                const auto dividend = static_cast<std::int64_t>(left);
                const auto divisor = static_cast<std::int64_t>(right);
                if (static_cast<T>(dividend) == left && static_cast<T>(divisor) == right) {
                    return static_cast<T>(dividend % divisor);
                }
            }
            return std::fmod(left, right);
        }
    }
};

struct bit_and {
    static constexpr std::string_view name = "and";
    template <class T>
    static constexpr T apply(T left, T right) {
        return left & right;
    }
};

struct bit_or {
    static constexpr std::string_view name = "or";
    template <class T>
    static constexpr T apply(T left, T right) {
        return left | right;
    }
};

struct bit_xor {
    static constexpr std::string_view name = "xor";
    template <class T>
    static constexpr T apply(T left, T right) {
        return left ^ right;
    }
};

/// A shift's count is an int whatever is shifted, and only its low bits count.
struct shift {
    template <class T>
    static constexpr int count(std::int32_t written) {
        return written & static_cast<int>(8 * sizeof(T) - 1);
    }
};

struct shift_left : shift {
    static constexpr std::string_view name = "shift_left";
    template <class T>
    static constexpr T apply(T left, std::int32_t right) {
        return static_cast<T>(wrapping(left) << count<T>(right));
    }
};

struct shift_right : shift {
    static constexpr std::string_view name = "shift_right";
    template <class T>
    static constexpr T apply(T left, std::int32_t right) {
        return left >> count<T>(right);
    }
};

struct unsigned_shift_right : shift {
    static constexpr std::string_view name = "unsigned_shift_right";
    template <class T>
    static constexpr T apply(T left, std::int32_t right) {
        return static_cast<T>(wrapping(left) >> count<T>(right));
    }
};

/// -1, 0 or 1; `Unordered` if either operand is NaN.
template <int Unordered>
struct compare {
    static constexpr std::string_view name = Unordered < 0 ? "compare_nan_less" : "compare_nan_greater";
    template <class T>
    static constexpr std::int32_t apply(T left, T right) {
        if (left < right) return -1;
        if (left > right) return 1;
        return left == right ? 0 : Unordered;
    }
};

struct square_root {
    static constexpr std::string_view name = "square_root";
    static double apply(double number) { return __builtin_sqrt(number); }
};

/// JLS 5.1.2 and 5.1.3. A floating-point number saturates when it becomes an integer, and NaN becomes zero.
template <class To>
struct convert {
    static constexpr std::string_view name = "convert";
    using result = std::conditional_t<sizeof(To) < 4, std::int32_t, To>;

    template <class From>
    static constexpr result apply(From number) {
        if constexpr (std::floating_point<From> && std::integral<To>) {
            using limits = std::numeric_limits<To>;
            if (number >= static_cast<From>(limits::max())) return limits::max();
            if (number > static_cast<From>(limits::min())) return static_cast<To>(number);
            return number < 0 ? limits::min() : 0;
        } else {
            return static_cast<To>(number);
        }
    }
};

template <class Operator>
constexpr bool is_division = std::same_as<Operator, divide> || std::same_as<Operator, remainder>;

template <class Operator, class T>
using right_operand = std::conditional_t<std::derived_from<Operator, shift>, std::int32_t, T>;

}  // namespace vmkit::code::arithmetic

namespace vmkit::code {

/// In the order of the `if` bytecodes.
enum class condition : std::uint8_t { equal, not_equal, less, greater_or_equal, greater, less_or_equal };

template <class T>
constexpr bool holds(condition test, T left, T right) {
    switch (test) {
    case condition::equal: return left == right;
    case condition::not_equal: return left != right;
    case condition::less: return left < right;
    case condition::greater_or_equal: return left >= right;
    case condition::greater: return left > right;
    case condition::less_or_equal: return left <= right;
    }
    return false;
}

/// The condition that holds when the operands change places.
constexpr condition mirrored(condition test) {
    switch (test) {
    case condition::less: return condition::greater;
    case condition::greater: return condition::less;
    case condition::less_or_equal: return condition::greater_or_equal;
    case condition::greater_or_equal: return condition::less_or_equal;
    default: return test;
    }
}

}  // namespace vmkit::code
