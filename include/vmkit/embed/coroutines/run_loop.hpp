#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <utility>

#include <vmkit/embed/coroutines/awaiting.hpp>

namespace vmkit::embed {

/// The least `executor`: a queue, whose work is done by the threads that are in `run`.
class run_loop {
public:
    run_loop() = default;
    run_loop(const run_loop&) = delete;
    run_loop& operator=(const run_loop&) = delete;
    ~run_loop() {
        // Dropping work ends its awaiter, which may post more.
        while (!queue_.empty()) std::exchange(queue_, {}).clear();
    }

    void post(std::function<void()> work) {
        const std::lock_guard lock{mutex_};
        queue_.push_back(std::move(work));
        changed_.notify_all();
    }

    /// Awaits a task or the like, and does the queue's work until that has ended. Returns or throws as it does.
    template <class Awaitable>
    detail::await_result<Awaitable> run(Awaitable awaited) {
        detail::outcome<detail::await_result<Awaitable>> ending;
        bool has_ended = false;
        const auto note_end = [&] {
            const std::lock_guard lock{mutex_};
            has_ended = true;
            changed_.notify_all();
        };
        detail::await_into(ending, [&] { return std::move(awaited); }, note_end);
        work_until(has_ended);
        return ending.take();
    }

private:
    void work_until(const bool& has_ended) noexcept {
        while (true) {
            std::unique_lock lock{mutex_};
            changed_.wait(lock, [&] { return has_ended || !queue_.empty(); });
            if (has_ended) return;
            const std::function<void()> work = std::move(queue_.front());
            queue_.pop_front();
            lock.unlock();
            work();
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::function<void()>> queue_;
};

/// Blocks until a task or the like has ended, whose work is done by other threads. Returns or throws as it does.
template <class Awaitable>
detail::await_result<Awaitable> sync_wait(Awaitable awaited) {
    return run_loop{}.run(std::move(awaited));
}

}  // namespace vmkit::embed
