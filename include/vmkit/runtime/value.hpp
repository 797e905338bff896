#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit {

/// A Java value of any type, as a frame holds it: a long or double takes one, and a 32-bit value has its upper half
/// zero. A boolean, byte, char or short is widened to an int.
class value {
public:
    constexpr value() = default;
    constexpr value(std::nullptr_t) {}
    constexpr value(std::int32_t number) : bits_{static_cast<std::uint32_t>(number)} {}
    constexpr value(std::int64_t number) : bits_{static_cast<std::uint64_t>(number)} {}
    constexpr value(float number) : bits_{std::bit_cast<std::uint32_t>(number)} {}
    constexpr value(double number) : bits_{std::bit_cast<std::uint64_t>(number)} {}
    value(object* reference) : bits_{reinterpret_cast<std::uint64_t>(reference)} {}
    /// Any other pointer would convert to a boolean.
    value(const void*) = delete;

    static constexpr value from_bits(std::uint64_t bits) { return static_cast<std::int64_t>(bits); }
    constexpr std::uint64_t bits() const { return bits_; }

    template <class T>
    constexpr T as() const {
        if constexpr (sizeof(T) == sizeof(bits_)) {
            return std::bit_cast<T>(bits_);
        } else if constexpr (std::same_as<T, float>) {
            return std::bit_cast<float>(static_cast<std::uint32_t>(bits_));
        } else {
            return static_cast<T>(bits_);
        }
    }

    object* reference() const { return as<object*>(); }

private:
    std::uint64_t bits_ = 0;
};

}  // namespace vmkit
