#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>

#include <vmkit/embed/errors.hpp>
#include <vmkit/embed/jvm.hpp>
#include <vmkit/runtime/cancellation/call_limit.hpp>

/// Limits on a call, and what ends one early. This is no security sandbox: see docs/embedding/limits.md.
namespace vmkit::embed {

struct limits {
    std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
    std::stop_token stop_token{};
};

enum class stop_reason : std::uint8_t { deadline, token };

/// A limit has cancelled the call. If it leaves a bound function, the Java code around that is cancelled too.
class call_stopped : public error, public java_throwable {
public:
    explicit call_stopped(stop_reason why);
    void throw_in_java(thread& self) const override;

    stop_reason reason;
};

/// The call reached System.exit, Runtime.exit or Runtime.halt. If it leaves a bound function, the Java code around that
/// exits in its turn.
class exit_requested : public error, public java_throwable {
public:
    explicit exit_requested(int asked);
    void throw_in_java(thread& self) const override;

    int status;
};

namespace detail {

class limit_scope {
public:
    /// Throws call_stopped if the limits are reached already.
    limit_scope(runtime& vm, const limits& chosen);
    limit_scope(const limit_scope&) = delete;
    limit_scope& operator=(const limit_scope&) = delete;
    ~limit_scope();

    /// Throws call_stopped if a cancellation has cut anything short.
    void require_whole() const;

private:
    struct cancel_by_token {
        call_limit& limit;
        void operator()() const noexcept { limit.cancel(cancellation_cause::token); }
    };

    void leave() noexcept;

    runtime& vm_;
    thread* self_ = nullptr;
    std::chrono::steady_clock::time_point deadline_;
    std::optional<call_limit> limit_;
    std::optional<std::stop_callback<cancel_by_token>> on_stop_;
};

}  // namespace detail

/// Runs `body` on this thread, and returns its result. When the deadline passes or the token is stopped, the Java code
/// that it calls ends, and call_stopped is thrown. Limits nest.
template <std::invocable Body>
std::invoke_result_t<Body> with_limits(const jvm& vm, const limits& chosen, Body&& body) {
    const detail::limit_scope scope{vm.state(), chosen};
    if constexpr (std::is_void_v<std::invoke_result_t<Body>>) {
        std::invoke(std::forward<Body>(body));
        scope.require_whole();
    } else {
        decltype(auto) result = std::invoke(std::forward<Body>(body));
        scope.require_whole();
        return result;
    }
}

}  // namespace vmkit::embed
