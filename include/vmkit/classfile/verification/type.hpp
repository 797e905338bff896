#pragma once

#include <cstdint>

#include <vmkit/classfile/descriptor.hpp>

namespace vmkit::classfile::verification {

enum class kind : std::uint8_t {
    top,
    int_,
    float_,
    long_,
    double_,
    second_half,  ///< The slot after a long or a double.
    null,
    named,  ///< A class or an array.
    uninitialized_this,
    uninitialized,
};

/// A verification type (JVMS 4.10.1.2) of one slot.
class type {
public:
    /// `payload` is the number of a name in the `type_system`, or the bci of the `new` that made an object.
    constexpr type(kind of = kind::top, std::uint32_t payload = 0)
        : bits_{payload << 4 | static_cast<std::uint32_t>(of)} {}

    constexpr kind which() const { return static_cast<kind>(bits_ & 15); }
    constexpr std::uint32_t payload() const { return bits_ >> 4; }
    constexpr std::uint32_t bits() const { return bits_; }

    constexpr bool is_wide() const { return which() == kind::long_ || which() == kind::double_; }
    constexpr bool is_reference() const { return which() >= kind::null; }
    constexpr bool is_uninitialized() const { return which() >= kind::uninitialized_this; }

    constexpr bool operator==(const type&) const = default;

private:
    std::uint32_t bits_;
};

/// Void gives `top`.
constexpr type primitive_type(basic_type of) {
    switch (of) {
    case basic_type::long_: return kind::long_;
    case basic_type::float_: return kind::float_;
    case basic_type::double_: return kind::double_;
    case basic_type::void_: return kind::top;
    default: return kind::int_;
    }
}

}  // namespace vmkit::classfile::verification
