#pragma once

#include <utility>

#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/coroutines/operation.hpp>
#include <vmkit/embed/limits.hpp>

namespace vmkit::embed::detail {

/// A piece of work, which the copies that the executor has share. It notices if they all go without running it.
class operation::ticket {
public:
    ticket(std::shared_ptr<operation> owner, std::function<void()> work)
        : owner_{std::move(owner)}, work_{std::move(work)} {}
    ticket(const ticket&) = delete;
    ticket& operator=(const ticket&) = delete;

    ~ticket() {
        if (!owner_) return;
        const void* const outer = std::exchange(dropping_executor, owner_->executor_.identity());
        owner_->settle({.failure = std::make_exception_ptr(abandoned_error{})});
        owner_->resume_awaiter();
        dropping_executor = outer;
    }

    void run() noexcept {
        const std::shared_ptr<operation> owner = std::move(owner_);
        if (!owner) return;
        std::exception_ptr failure;
        try {
            std::exchange(work_, nullptr)();
        } catch (...) {
            failure = std::current_exception();
        }
        if (failure) owner->finish({.failure = std::move(failure)});
    }

    void withdraw() { owner_.reset(); }

    /// One that this thread's stack is dropping work for. It may be half destroyed, so nothing is posted to it.
    static inline thread_local const void* dropping_executor = nullptr;

private:
    std::shared_ptr<operation> owner_;
    std::function<void()> work_;
};

VMKIT_DECL void operation::begin(std::coroutine_handle<> awaiter) {
    const std::shared_ptr<operation> alive = shared_from_this();  // The awaiter may end before this returns.
    if (stop_token.stop_requested()) throw call_stopped{stop_reason::token};
    if (stop_token.stop_possible()) stop_listener_.emplace(stop_token, tell_of_stop{alive});

    const auto close = [weak = weak_from_this()] {
        if (const auto open = weak.lock()) open->finish_later({.failure = std::make_exception_ptr(closed_error{})});
    };
    std::unique_lock lock{mutex_};
    if (vm != nullptr) state_of(*vm).awaiters.add(this, close);
    awaiter_ = awaiter;
    lock.unlock();
    try {
        hand_to_executor([this] { start(); }, false);
    } catch (...) {
        lock.lock();
        if (std::exchange(awaiter_, nullptr)) throw;
    }
}

VMKIT_DECL void operation::abandon() noexcept {
    std::unique_lock lock{mutex_};
    awaiter_ = nullptr;
    if (is_settled()) return;
    lock.unlock();
    settle({});
}

VMKIT_DECL kept_value operation::take_result() {
    const std::lock_guard lock{mutex_};
    if (ending_->failure) std::rethrow_exception(std::exchange(ending_->failure, nullptr));
    return std::move(ending_->result);
}

VMKIT_DECL bool operation::hand_to_executor(std::function<void()> work, bool even_if_settled) {
    // If the executor drops the work at once, the ticket still ends outside the mutex.
    const auto issued = std::make_shared<ticket>(shared_from_this(), std::move(work));
    const std::lock_guard lock{mutex_};
    if (!awaiter_ || (is_settled() && !even_if_settled)) {
        issued->withdraw();
        return false;
    }
    try {
        if (ticket::dropping_executor == executor_.identity()) throw abandoned_error{};
        executor_.post([issued] { issued->run(); });
        return true;
    } catch (...) {
        issued->withdraw();
        throw;
    }
}

VMKIT_DECL bool operation::post(std::function<void()> work) noexcept {
    std::exception_ptr refusal;
    try {
        return hand_to_executor(std::move(work), false);
    } catch (...) {
        refusal = std::current_exception();
    }
    finish({.failure = std::move(refusal)});
    return false;
}

VMKIT_DECL void operation::finish(ending reached) noexcept {
    if (settle(std::move(reached))) resume_awaiter();
}

VMKIT_DECL void operation::finish_later(ending reached) noexcept {
    if (!settle(std::move(reached))) return;
    try {
        hand_to_executor([this] { resume_awaiter(); }, true);
    } catch (...) {
        resume_awaiter();  // The result matters more than the thread.
    }
}

VMKIT_DECL bool operation::settle(ending reached) noexcept {
    {
        const std::lock_guard lock{mutex_};
        if (is_settled()) return false;
        ending_.emplace(std::move(reached));
    }
    if (vm != nullptr) state_of(*vm).awaiters.remove(this);
    release();
    return true;
}

VMKIT_DECL void operation::resume_awaiter() noexcept {
    std::unique_lock lock{mutex_};
    const std::coroutine_handle<> awaiter = std::exchange(awaiter_, nullptr);
    lock.unlock();
    if (awaiter) awaiter.resume();
}

VMKIT_DECL void operation::tell_of_stop::operator()() const noexcept {
    if (const std::shared_ptr<operation> alive = told.lock()) alive->on_stop();
}

}  // namespace vmkit::embed::detail
