#pragma once

#include <atomic>
#include <coroutine>
#include <stdexcept>
#include <utility>

#include <vmkit/embed/coroutines/awaiting.hpp>

namespace vmkit::embed {

/// A coroutine that starts when it is awaited, which it may be once. Destroying the task destroys the coroutine.
template <class T = void>
class [[nodiscard]] task {
public:
    class promise_type : public detail::outcome<T> {
    public:
        task get_return_object() { return task{handle::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        auto final_suspend() noexcept { return hand_back{}; }

    private:
        friend task;

        std::coroutine_handle<> awaiter_;
        /// The task's end and its awaiter's suspension race, and the second goes on with the awaiter. So a loop over
        /// tasks that end at once needs no stack, even where the compiler makes no tail calls.
        std::atomic<bool> has_one_arrived_{false};
    };

    task(task&& other) noexcept : coroutine_{std::exchange(other.coroutine_, nullptr)} {}
    task& operator=(task other) noexcept {
        std::swap(coroutine_, other.coroutine_);
        return *this;
    }
    ~task() {
        if (coroutine_) coroutine_.destroy();
    }

    auto operator co_await() const {
        if (!coroutine_ || coroutine_.promise().awaiter_) throw std::logic_error{"A task can be awaited only once"};
        return start{coroutine_};
    }

private:
    using handle = std::coroutine_handle<promise_type>;

    struct start : std::suspend_always {
        explicit start(handle awaited) : coroutine{awaited} {}

        bool await_suspend(std::coroutine_handle<> awaiter) const {
            promise_type& promise = coroutine.promise();
            promise.awaiter_ = awaiter;
            coroutine.resume();
            return !promise.has_one_arrived_.exchange(true);
        }
        T await_resume() const { return coroutine.promise().take(); }

        handle coroutine;
    };

    struct hand_back : std::suspend_always {
        void await_suspend(handle ended) const noexcept {
            promise_type& promise = ended.promise();
            if (promise.has_one_arrived_.exchange(true)) promise.awaiter_.resume();
        }
    };

    explicit task(handle coroutine) : coroutine_{coroutine} {}

    handle coroutine_;
};

}  // namespace vmkit::embed
