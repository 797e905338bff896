#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

// What `task`, `run_loop` and bound coroutines have in common.
namespace vmkit::embed::detail {

template <class Awaitable>
decltype(auto) awaiter_of(Awaitable&& given) {
    if constexpr (requires { std::forward<Awaitable>(given).operator co_await(); }) {
        return std::forward<Awaitable>(given).operator co_await();
    } else if constexpr (requires { operator co_await(std::forward<Awaitable>(given)); }) {
        return operator co_await(std::forward<Awaitable>(given));
    } else {
        return std::forward<Awaitable>(given);
    }
}

template <class Awaitable>
using await_result = std::decay_t<decltype(detail::awaiter_of(std::declval<Awaitable>()).await_resume())>;

/// The value or the exception that a coroutine ends with. The names are those that a promise needs.
template <class T>
class outcome {
public:
    void return_value(T result) { result_.emplace(std::move(result)); }
    void unhandled_exception() { failure_ = std::current_exception(); }

    T take() {
        if (failure_) std::rethrow_exception(failure_);
        return std::move(*result_);
    }

private:
    std::optional<T> result_;
    std::exception_ptr failure_;
};

template <>
class outcome<void> {
public:
    void return_void() {}
    void unhandled_exception() { failure_ = std::current_exception(); }

    void take() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    std::exception_ptr failure_;
};

/// A coroutine that starts at once, and frees itself at its end.
struct detached {
    struct promise_type {
        detached get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }
    };
};

#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wsubobject-linkage"  // g++ 12 objects to a frame that holds a user's local lambda.
#endif
/// Awaits what `make()` returns, destroys that, and calls `on_end()`, which must not throw.
template <class T, class Make, class OnEnd>
detached await_into(outcome<T>& ending, Make make, OnEnd on_end) {
    try {
        auto awaited = make();
        if constexpr (std::is_void_v<T>) {
            co_await std::move(awaited);
        } else {
            T result = co_await std::move(awaited);
            ending.return_value(std::move(result));
        }
    } catch (...) {
        ending.unhandled_exception();
    }
    on_end();
}
#pragma GCC diagnostic pop

}  // namespace vmkit::embed::detail
