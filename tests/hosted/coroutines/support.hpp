#pragma once

#include <catch2/catch.hpp>
#include <chrono>
#include <coroutine>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <vmkit/embed/coroutines.hpp>

#include "hosted_vm.hpp"

namespace coroutine_tests {

namespace embed = vmkit::embed;
using Catch::Contains;
using embed::async_call;
using embed::class_ref;
using embed::ref;
using embed::task;

/// An executor that does nothing until it is told to.
class manual_queue {
public:
    void post(std::function<void()> work) {
        const std::lock_guard lock{mutex_};
        if (is_full) throw std::length_error{"The queue is full"};
        work_.push_back(std::move(work));
    }

    /// Leaves what that work posts. Like `drain`, it returns how many pieces it has run.
    int run_queued() {
        int count = 0;
        for (auto batch = take(); !batch.empty(); batch.pop_front(), ++count) batch.front()();
        return count;
    }

    int drain() {
        int count = 0;
        while (const int more = run_queued()) count += more;
        return count;
    }

    void drain_on_new_thread() {
        std::thread{[this] { drain(); }}.join();
    }

    /// Drains until `condition` holds, for work that Java's threads post.
    void drain_until(const std::function<bool()>& condition) {
        const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds{60};
        for (drain(); !condition(); drain()) {
            if (std::chrono::steady_clock::now() > limit) throw std::runtime_error{"The condition never held"};
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    }

    void drop() { take(); }

    bool is_full = false;

private:
    std::deque<std::function<void()>> take() {
        const std::lock_guard lock{mutex_};
        return std::exchange(work_, {});
    }

    std::mutex mutex_;
    std::deque<std::function<void()>> work_;
};

/// An executor that starts a thread for each piece of work.
class new_threads {
public:
    new_threads() = default;
    new_threads(const new_threads&) = delete;
    ~new_threads() {
        for (std::unique_lock lock{mutex_}; !threads_.empty(); lock.lock()) {
            const std::jthread oldest = std::move(threads_.front());
            threads_.pop_front();
            lock.unlock();
        }
    }

    void post(std::function<void()> work) {
        const std::lock_guard lock{mutex_};
        threads_.emplace_back(std::move(work));
    }

private:
    std::mutex mutex_;
    std::deque<std::jthread> threads_;
};

/// A user's coroutine type that is nothing like the kit's: it starts at once, and ends in a future.
template <class T>
class eager {
public:
    struct promise_type {
        eager get_return_object() { return eager{*this}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_value(T given) { result.set_value(std::move(given)); }
        void unhandled_exception() { result.set_exception(std::current_exception()); }

        std::promise<T> result;
    };

    eager(eager&& other) noexcept : handle_{std::exchange(other.handle_, nullptr)}, result_{std::move(other.result_)} {}
    ~eager() { destroy(); }

    void destroy() {
        if (handle_) std::exchange(handle_, nullptr).destroy();
    }
    bool is_done() const { return handle_.done(); }
    T get() {
        if (!is_done()) throw std::logic_error{"The coroutine has not ended"};
        return result_.get();
    }

private:
    explicit eager(promise_type& promise)
        : handle_{std::coroutine_handle<promise_type>::from_promise(promise)}, result_{promise.result.get_future()} {}

    std::coroutine_handle<> handle_;
    std::future<T> result_;
};

template <class T>
eager<T> spawn(embed::pending<T> call) {
    co_return co_await call;
}

/// Where `fetch` waits until the test lets it go on. It then gives ten times its key.
struct gate {
    task<int> fetch(int key, std::stop_token token) {
        const std::shared_ptr<int> in_frame = frames;
        ++calls;
        last_token = token;
        co_await embed::resume_on(waiting);
        if (fails) throw std::runtime_error{"no such key"};
        co_return key * 10;
    }

    auto function() {
        return [this](int key, std::stop_token token) { return fetch(key, std::move(token)); };
    }
    long live_frames() const { return frames.use_count() - 1; }

    std::shared_ptr<int> frames = std::make_shared<int>();
    std::atomic<int> calls = 0;
    std::stop_token last_token;
    bool fails = false;
    manual_queue waiting;
};

/// Service.java, whose `fetch` waits at a gate.
struct gated_service {
    explicit gated_service(embed::jvm& its_vm = shared_vm()) : vm{its_vm} {
        service.bind("fetch", embed::suspending(source.function()));
    }

    void run_all() {
        while (queue.drain() + source.waiting.drain() != 0) continue;
    }

    template <class T>
    T result_of(embed::pending<T> call) {
        eager<T> started = spawn(std::move(call));
        run_all();
        return started.get();
    }

    void collect() const { vm.find_class("java.lang.System").call("gc"); }

    embed::jvm& vm;
    class_ref service = vm.find_class("Service");
    manual_queue queue;
    gate source;
};

}  // namespace coroutine_tests
