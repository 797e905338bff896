#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include <vmkit/embed/coroutines/bound_coroutine.hpp>

namespace vmkit::embed {

/// What becomes of a Java caller that cannot suspend, because it is pinned or not within an awaited call.
enum class if_pinned : std::uint8_t {
    /// It gets an IllegalStateException with the reason, and the coroutine does not start.
    refuse,
    /// Its thread blocks until the coroutine ends.
    block,
};

namespace detail {

struct java_waiter {
    template <class Result, class... Parameters>
    using signature = Result(Parameters...);

    void admit(thread& self, const value* rest) const;
    value wait(thread& self, const std::shared_ptr<activation>& awaited, const value* rest, bool returns_void) const;

    if_pinned choice;
};

}  // namespace detail

/// Makes a coroutine, or any function that returns an awaitable, fit for `class_ref::bind` and `implement`. To Java it
/// is a method that blocks. A last parameter of type std::stop_token is stopped when Java no longer waits.
template <bindable Function>
std::unique_ptr<bound_function> suspending(Function function, if_pinned choice = if_pinned::refuse) {
    return std::make_unique<detail::bound_coroutine<detail::java_waiter, Function>>(detail::java_waiter{choice},
                                                                                    std::move(function));
}

}  // namespace vmkit::embed
