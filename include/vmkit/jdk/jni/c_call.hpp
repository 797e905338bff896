#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/runtime/value.hpp>

// Calling a C function whose prototype is known only at run time, by the System V ABI for x86-64.
namespace vmkit::jdk::jni {

using classfile::basic_type;

constexpr bool is_floating(basic_type type) { return type == basic_type::float_ || type == basic_type::double_; }

/// The arguments of a call that needs no stack. Integers and floating-point numbers fill their registers separately,
/// and a function ignores those that it has no parameter for, so one prototype serves all such calls.
class register_arguments {
public:
    /// Returns false if the registers of that kind are used up.
    bool add(basic_type type, std::uint64_t bits) {
        if (is_floating(type)) {
            if (floating_count_ == floating_.size()) return false;
            floating_[floating_count_++] = std::bit_cast<double>(bits);
        } else {
            if (integer_count_ == integers_.size()) return false;
            integers_[integer_count_++] = bits;
        }
        return true;
    }

    /// Returns the whole register in which the function leaves a `result`.
#ifdef __clang__
    [[clang::no_sanitize("function")]]
#endif
    std::uint64_t call(void* function, basic_type result) const {
        using word = std::uint64_t;
        struct result_registers {
            word rax;
            double xmm0;
        };
        using prototype = result_registers(word, word, word, word, word, word, double, double, double, double, double,
                                           double, double, double);
        const auto& i = integers_;
        const auto& f = floating_;
        const result_registers returned = reinterpret_cast<prototype*>(function)(
            i[0], i[1], i[2], i[3], i[4], i[5], f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7]);
        return is_floating(result) ? std::bit_cast<word>(returned.xmm0) : returned.rax;
    }

private:
    std::array<std::uint64_t, 6> integers_{};
    std::array<double, 8> floating_{};
    std::size_t integer_count_ = 0;
    std::size_t floating_count_ = 0;
};

/// The arguments of a call with no floating-point numbers. The caller pops those on the stack, so extra ones are
/// harmless.
class integer_arguments {
public:
    static constexpr unsigned capacity = 14;

    integer_arguments() { std::fill_n(words_.begin(), in_registers, 0); }

    void add(std::uint64_t bits) { words_[count_++] = bits; }

    std::uint64_t call(void* function) {
        if (count_ <= in_registers) return call_with(function, std::make_index_sequence<in_registers>{});
        std::fill(words_.begin() + count_, words_.end(), 0);
        return call_with(function, std::make_index_sequence<capacity>{});
    }

private:
    static constexpr unsigned in_registers = 6;

    template <std::size_t... Index>
#ifdef __clang__
    [[clang::no_sanitize("function")]]
#endif
    std::uint64_t call_with(void* function, std::index_sequence<Index...>) const {
        return reinterpret_cast<std::uint64_t (*)(decltype(Index)...)>(function)(words_[Index]...);
    }

    std::array<std::uint64_t, capacity> words_;
    unsigned count_ = 0;
};

struct c_argument {
    basic_type type;
    std::uint64_t bits;
};

/// As `register_arguments::call`, for any number of arguments.
std::uint64_t call_with_libffi(void* function, std::span<c_argument> arguments, basic_type result);

/// A C function leaves garbage above a narrow result, and may return any non-zero byte for true.
constexpr value primitive_result(basic_type type, std::uint64_t bits) {
    switch (type) {
    case basic_type::boolean: return std::int32_t{static_cast<std::uint8_t>(bits) != 0};
    case basic_type::byte: return std::int32_t{static_cast<std::int8_t>(bits)};
    case basic_type::char_: return std::int32_t{static_cast<std::uint16_t>(bits)};
    case basic_type::short_: return std::int32_t{static_cast<std::int16_t>(bits)};
    case basic_type::int_:
    case basic_type::float_: return static_cast<std::int32_t>(bits);
    case basic_type::long_:
    case basic_type::double_: return static_cast<std::int64_t>(bits);
    default: return {};
    }
}

}  // namespace vmkit::jdk::jni
