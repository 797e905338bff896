#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include <vmkit/jdk/intrinsics/bodies/substitutes.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/threads/thread.hpp>

/// A primitive is a C++ function that stands for a method of the library. It takes the thread and then the method's
/// arguments, and never collects, blocks or throws. One that returns a std::optional may decline, by leaving it empty.
/// From that one definition come the leaf that optimised code calls, and the builtin that the other tiers call.
namespace vmkit::jdk::leaves {

using std::int32_t;
using std::int64_t;
using footprint = leaf_function::footprint;

/// The result of a void method that may decline.
struct done {};

enum class instruction_set : std::uint8_t { sse2, avx2 };

/// Why a loop over arrays declines: one of them is null, or too short.
[[noreturn]] void refuse_arrays(thread& self, bool is_one_null);

namespace detail {

template <class Result>
constexpr bool may_decline = false;
template <class Result>
constexpr bool may_decline<std::optional<Result>> = true;

/// A result as a register holds it.
template <class Result>
[[gnu::always_inline]] inline auto widened(Result result) {
    if constexpr (std::is_same_v<Result, done>) {
        return int32_t{0};
    } else if constexpr (std::is_integral_v<Result> && sizeof(Result) <= sizeof(int32_t)) {
        return static_cast<int32_t>(result);
    } else {
        return result;
    }
}

template <class Result>
[[gnu::always_inline]] inline int64_t widened(std::optional<Result> result) {
    return result ? int64_t{widened(*result)} : leaf_function::declined;
}

template <auto Function>
struct primitive;

template <class Result, class... Parameters, Result (*Function)(thread&, Parameters...)>
struct primitive<Function> {
    static constexpr bool can_decline = may_decline<Result>;
    static constexpr int general_registers = (1 + ... + !std::is_floating_point_v<Parameters>);

    static auto for_sse2(thread& self, Parameters... arguments) noexcept {
        return widened(Function(self, arguments...));
    }

    /// The same code, which the C++ compiler may now vectorise twice as wide.
    [[gnu::target("avx2"), gnu::flatten]] static auto for_avx2(thread& self, Parameters... arguments) noexcept {
        return widened(Function(self, arguments...));
    }

    template <instruction_set Set>
    static constexpr auto entry() {
        if constexpr (Set == instruction_set::avx2) {
            return &for_avx2;
        } else {
            return &for_sse2;
        }
    }

    template <instruction_set Set, builtin Otherwise>
    static value as_builtin(thread& self, value* arguments) {
        const auto result = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            return entry<Set>()(self, arguments[Index].template as<Parameters>()...);
        }(std::index_sequence_for<Parameters...>{});
        if constexpr (can_decline) {
            if (result == leaf_function::declined) [[unlikely]] {
                return Otherwise(self, arguments);
            }
            return static_cast<int32_t>(result);
        } else {
            return result;
        }
    }

    static value refuse(thread& self, value* arguments) {
        bool is_one_null = false;
        ((is_one_null |= std::is_pointer_v<Parameters> && arguments->bits() == 0, ++arguments), ...);
        refuse_arrays(self, is_one_null);
    }
};

template <auto Function, footprint Touches, instruction_set Set>
inline const leaf_function leaf{reinterpret_cast<void (*)()>(primitive<Function>::template entry<Set>()), Touches,
                                primitive<Function>::can_decline};

}  // namespace detail

/// For optimised code alone. The other tiers, and whatever the primitive declines, run the method's own bytecode.
template <auto Function, footprint Touches, instruction_set Set = instruction_set::sse2>
constexpr substitution leaf_only(std::string_view class_name, std::string_view name, std::string_view descriptor) {
    static_assert(detail::primitive<Function>::general_registers <= 6, "a leaf's arguments must fit in registers");
    return {class_name, name, descriptor, nullptr, nullptr, &detail::leaf<Function, Touches, Set>};
}

/// For every tier. What the primitive declines goes to `Otherwise`, which may collect and throw.
template <auto Function, footprint Touches, instruction_set Set = instruction_set::sse2,
          builtin Otherwise = detail::primitive<Function>::refuse>
constexpr substitution everywhere(std::string_view class_name, std::string_view name, std::string_view descriptor) {
    substitution row = leaf_only<Function, Touches, Set>(class_name, name, descriptor);
    row.function = detail::primitive<Function>::template as_builtin<Set, Otherwise>;
    return row;
}

/// For a method with more arguments than a leaf can take.
template <auto Function>
constexpr substitution builtin_only(std::string_view class_name, std::string_view name, std::string_view descriptor) {
    using adapted = detail::primitive<Function>;
    return {class_name, name, descriptor, adapted::template as_builtin<instruction_set::sse2, adapted::refuse>};
}

}  // namespace vmkit::jdk::leaves
