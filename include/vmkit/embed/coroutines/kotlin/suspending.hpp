#pragma once

#include <memory>
#include <utility>

#include <vmkit/embed/coroutines/bound_coroutine.hpp>
#include <vmkit/embed/coroutines/kotlin/library.hpp>

namespace vmkit::embed::kotlin {
namespace detail {

struct kotlin_waiter {
    template <class Result, class... Parameters>
    using signature = ref<>(Parameters..., continuation_ref);

    static std::string_view demanded_result(const method& implemented);
    void admit(thread& self, const value* rest) const;
    value wait(thread& self, const std::shared_ptr<embed::detail::activation>& awaited, const value* rest,
               bool returns_void) const;
};

}  // namespace detail

/// As `embed::suspending`, for an `external suspend fun`, an interface with one suspend method, or a suspend function
/// type. Any Kotlin coroutine may call it. A last parameter of type std::stop_token is stopped when that is cancelled.
template <bindable Function>
std::unique_ptr<bound_function> suspending(Function function) {
    using bound = embed::detail::bound_coroutine<detail::kotlin_waiter, Function>;
    return std::make_unique<bound>(detail::kotlin_waiter{}, std::move(function));
}

}  // namespace vmkit::embed::kotlin
