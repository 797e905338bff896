#pragma once

#include <coroutine>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

#include <vmkit/embed/coroutines/executor.hpp>
#include <vmkit/embed/coroutines/kept_value.hpp>

namespace vmkit::embed::detail {

/// What one `co_await` waits for. It does its work on an executor, and is *settled* once, by whichever comes first: its
/// result, a failure, the VM's end, the loss of its work, or the end of its awaiter. It then posts no more work.
///
/// The awaitable and the posted work own it. Every function is for a thread that is safe or not attached, since the
/// executor, which may call Java, is called under the mutex.
class operation : public std::enable_shared_from_this<operation> {
public:
    operation(const operation&) = delete;
    operation& operator=(const operation&) = delete;
    virtual ~operation() = default;

    /// Posts `start`. If this throws, the awaiter will not be resumed.
    void begin(std::coroutine_handle<> awaiter);
    /// The awaiter is gone. On return, the executor is no longer in use.
    void abandon() noexcept;
    /// For the awaiter, once it is resumed. Throws the failure.
    kept_value take_result();

    /// Null if it has nothing to do with one.
    runtime* const vm;
    /// Set before `begin`.
    std::stop_token stop_token;

protected:
    struct ending {
        kept_value result{};
        std::exception_ptr failure{};
    };

    operation(runtime* its_vm, executor_ref its_executor) : vm{its_vm}, executor_{its_executor} {}

    /// On the executor. What it throws is the failure.
    virtual void start() = 0;
    /// On the thread that asks for the stop, perhaps before `start` or after it is settled.
    virtual void on_stop() noexcept {}
    /// Once, when it is settled, on whichever thread did that. `start` or other work may be running on another.
    virtual void release() noexcept {}

    /// Returns false if it is settled, as it also is if the executor throws. What the work throws is the failure.
    bool post(std::function<void()> work) noexcept;
    /// For work that is running on the executor: resumes the awaiter at once.
    void finish(ending reached) noexcept;
    /// For any thread.
    void finish_later(ending reached) noexcept;

    /// Under the mutex.
    bool is_settled() const { return ending_.has_value(); }

    /// Recursive, so that an executor which runs work within `post` does no harm.
    std::recursive_mutex mutex_;

private:
    class ticket;

    struct tell_of_stop {
        std::weak_ptr<operation> told;
        void operator()() const noexcept;
    };

    bool hand_to_executor(std::function<void()> work, bool even_if_settled);
    bool settle(ending reached) noexcept;
    void resume_awaiter() noexcept;

    const executor_ref executor_;
    std::coroutine_handle<> awaiter_;
    std::optional<ending> ending_;
    std::optional<std::stop_callback<tell_of_stop>> stop_listener_;
};

}  // namespace vmkit::embed::detail
