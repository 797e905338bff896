#pragma once

#include <cmath>
#include <limits>

#include <vmkit/jdk/intrinsics/bodies/adapter.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/magnitudes.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/primitive.hpp>
#include <vmkit/jdk/intrinsics/leaf_calls/slices.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/support/float_mode.hpp>

namespace vmkit::jdk {

namespace leaves::numbers {

// Math. The C library's results are within the one ulp that Java allows, and nearly always correctly rounded.

/// Above 10^8 the C library takes the multiples of pi/2 out of an angle with too few bits, which shows when little is
/// left. A sine or cosine is then tiny, and a tangent tiny or huge.
template <double Quick(double), long double Precise(long double)>
double of_angle(thread&, double angle) {
    const double result = Quick(angle);
    const bool little_is_left = std::abs(result) < 0x1p-24 || std::abs(result) > 0x1p24;
    return std::abs(angle) > 1e8 && little_is_left ? float_mode::in_extended_precision(Precise, angle) : result;
}

inline double exponential(thread&, double exponent) { return std::exp(exponent); }
inline double logarithm(thread&, double number) { return std::log(number); }

/// C's double-precision log10 may be two ulps out.
inline double decimal_logarithm(thread&, double number) { return float_mode::in_extended_precision(::log10l, number); }

inline double power(thread&, double base, double exponent) {
    if (exponent == 2) return base * base;
    if (exponent == 0.5 && base > 0) return std::sqrt(base);
    if (exponent == 0) return 1;  // C makes an exception of a signalling NaN.
    // C makes these 1.
    if (std::abs(base) == 1 && !std::isfinite(exponent)) return std::numeric_limits<double>::quiet_NaN();
    return std::pow(base, exponent);
}

// BigInteger.

using magnitudes::digit;

inline std::span<digit> digits_of(thread& self, object* array, int32_t count) {
    const auto digits = slice<digit>(self, array, 0, count);
    if (!digits) refuse_arrays(self, array == nullptr);
    return *digits;
}

inline object* multiply(thread& self, object* left, int32_t left_size, object* right, int32_t right_size,
                        object* product) {
    const rooted first{self, left};
    const rooted second{self, right};
    const int32_t size = std::max(left_size, 0) + std::max(right_size, 0);
    if (product == nullptr || length_of(self, product) < size) {
        product = allocate_array(self, self.vm.core.array_of(basic_type::int_), size);
    }
    magnitudes::multiply(digits_of(self, first, left_size), digits_of(self, second, right_size),
                         digits_of(self, product, size));
    return product;
}

inline object* square(thread& self, object* number, int32_t size, object* product) {
    return multiply(self, number, size, number, size, product);
}

/// The library has checked that `size` is even, and has made room for the product.
inline object* montgomery_multiply(thread& self, object* left, object* right, object* modulus, int32_t size,
                                   magnitudes::limb inverse, object* product) {
    magnitudes::montgomery_multiply(digits_of(self, left, size), digits_of(self, right, size),
                                    digits_of(self, modulus, size), inverse, digits_of(self, product, size));
    return product;
}

inline object* montgomery_square(thread& self, object* number, object* modulus, int32_t size, magnitudes::limb inverse,
                                 object* product) {
    return montgomery_multiply(self, number, number, modulus, size, inverse, product);
}

/// `offset` counts from the least significant digit of `sum`.
inline std::optional<int32_t> multiply_add(thread& self, object* sum, object* number, int32_t offset, int32_t size,
                                           digit factor) {
    if (sum == nullptr) return std::nullopt;
    const auto added_to = slice<digit>(self, sum, int64_t{length_of(self, sum)} - offset - size, size);
    const auto multiplied = slice<digit>(self, number, 0, size);
    if (!added_to || !multiplied) return std::nullopt;
    return static_cast<int32_t>(magnitudes::multiply_add(*added_to, *multiplied, factor));
}

constexpr std::string_view math = "java/lang/Math";
constexpr std::string_view big_integer = "java/math/BigInteger";
using enum leaf_function::footprint;

inline constexpr substitution table[] = {
    everywhere<of_angle<::sin, ::sinl>, nothing>(math, "sin", ""),
    everywhere<of_angle<::cos, ::cosl>, nothing>(math, "cos", ""),
    everywhere<of_angle<::tan, ::tanl>, nothing>(math, "tan", ""),
    everywhere<exponential, nothing>(math, "exp", ""),
    everywhere<logarithm, nothing>(math, "log", ""),
    everywhere<decimal_logarithm, nothing>(math, "log10", ""),
    everywhere<power, nothing>(math, "pow", ""),
    everywhere<multiply_add, writes_primitive_elements>(big_integer, "implMulAdd", "([I[IIII)I"),
    {big_integer, "implMultiplyToLen", "([II[II[I)[I", as_builtin<multiply>},
    {big_integer, "implSquareToLen", "([II[II)[I", as_builtin<square>},
    {big_integer, "implMontgomeryMultiply", "([I[I[IIJ[I)[I", as_builtin<montgomery_multiply>},
    {big_integer, "implMontgomerySquare", "([I[IIJ[I)[I", as_builtin<montgomery_square>},
};

}  // namespace leaves::numbers

VMKIT_DECL std::span<const substitution> number_primitives() { return leaves::numbers::table; }

}  // namespace vmkit::jdk
