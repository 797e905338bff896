#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <vmkit/jdk/intrinsics/bodies/substitutes.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/runtime/exceptions.hpp>

namespace vmkit::jdk {

namespace detail {

template <class Parameter>
[[gnu::always_inline]] inline Parameter builtin_argument(thread& self, value argument) {
    if constexpr (std::is_same_v<Parameter, java_class&>) {
        return class_of_mirror(self, require_non_null(self, argument.reference()));
    } else {
        return argument.as<Parameter>();
    }
}

template <auto Function, class Result, class... Parameters, std::size_t... Index>
[[gnu::always_inline]] inline value apply_builtin(Result (*)(thread&, Parameters...), std::index_sequence<Index...>,
                                                  thread& self, [[maybe_unused]] const value* arguments) {
    if constexpr (std::is_void_v<Result>) {
        Function(self, builtin_argument<Parameters>(self, arguments[Index])...);
        return {};
    } else {
        return Function(self, builtin_argument<Parameters>(self, arguments[Index])...);
    }
}

template <class Result, class... Parameters>
constexpr std::index_sequence_for<Parameters...> builtin_parameter_indexes(Result (*)(thread&, Parameters...)) {
    return {};
}

}  // namespace detail

/// The `builtin` for a function that takes the thread, then its Java arguments as C++ types; it may leave off the last.
/// A `java_class&` stands for a java.lang.Class, which stays alive during the call; null throws NullPointerException.
/// An `object*` is a plain pointer, as anywhere else.
template <auto Function>
value as_builtin(thread& self, value* arguments) {
    return detail::apply_builtin<Function>(Function, detail::builtin_parameter_indexes(Function), self, arguments);
}

/// As `as_builtin`, for an instance method that has no use for its receiver.
template <auto Function>
value without_receiver(thread& self, value* arguments) {
    return as_builtin<Function>(self, arguments + 1);
}

/// For a void method that asks nothing of this VM, such as the `registerNatives` of a class of builtins.
inline value nothing_to_do(thread&, value*) { return {}; }

}  // namespace vmkit::jdk
