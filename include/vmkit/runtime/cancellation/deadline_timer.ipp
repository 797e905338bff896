#pragma once

#include <pthread.h>

#include <thread>

#include <vmkit/runtime/cancellation/call_limit.hpp>
#include <vmkit/runtime/cancellation/deadline_timer.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit {

VMKIT_DECL void deadline_timer::add(time_point when, call_limit& limit) {
    const std::lock_guard lock{mutex_};
    if (!is_started_) std::thread{[this] { run(); }}.detach();
    is_started_ = true;
    waiting_.emplace(when, &limit);
    if (when >= next_wakeup_) return;
    next_wakeup_ = when;
    changed_.notify_one();
}

VMKIT_DECL void deadline_timer::remove(time_point when, call_limit& limit) noexcept {
    const std::lock_guard lock{mutex_};
    waiting_.erase({when, &limit});
}

VMKIT_DECL void deadline_timer::run() {
    ::pthread_setname_np(::pthread_self(), "Call Deadlines");
    std::unique_lock lock{mutex_};
    for (;;) {
        const time_point now = std::chrono::steady_clock::now();
        while (!waiting_.empty() && waiting_.begin()->first <= now) {
            waiting_.begin()->second->cancel(cancellation_cause::timeout);
            waiting_.erase(waiting_.begin());
        }
        if (next_wakeup_ <= now) next_wakeup_ = waiting_.empty() ? time_point::max() : waiting_.begin()->first;
        const time_point until = next_wakeup_;
        if (until == time_point::max()) {
            changed_.wait(lock);
        } else {
            changed_.wait_until(lock, until);
        }
    }
}

}  // namespace vmkit
