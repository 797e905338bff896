#pragma once

#include <atomic>
#include <chrono>
#include <optional>

#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/locks/parking_lot.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/ports/library.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>

namespace vmkit::locking {

/// The VM's `lock_request`. From the thread's first sleep it keeps the thread's state, counts and events up to date.
class awaited_lock final : public lock_request {
public:
    awaited_lock(thread& self, object* wanted) : self_{self}, target_{self, wanted} {}
    ~awaited_lock() { hide(); }

    mutator& self() const override { return self_; }
    object* target() const override { return target_; }
    const root_cell& cell() const { return target_.cell; }

    /// For Object.wait, whose re-entry only the VM's end can cancel.
    void begin_waiting(thread_status shown) {
        is_reentry_ = true;
        ++self_.control->waited_count;
        show(shown);
    }

    void sleep_if(function_ref<bool()> must_wait, std::uint32_t token) override {
        parked_thread parked{self_, cell(), parked_thread::stage::entering, token};
        if (!self_.vm.parked->add_if(parked, must_wait)) return;
        if (!blocking_) {
            blocking_.emplace(self_.vm);
            ++self_.control->blocked_count;
            show(thread_status::blocked);
        }
        sleep_until_released(parked, next_cancellation_check());
        self_.vm.parked->remove(parked);
    }

    void allow_cancellation() override { cancellation_point_at_monitor(self_, is_reentry_); }

    /// Once the thread holds the lock and has an entry for it.
    void finish() {
        hide();
        if (!blocking_) return;
        blocking_->announce(
            [&](events::interval time) { return events::contention{events::name_of(class_of(target_)), time}; });
    }

private:
    void show(thread_status status) {
        is_shown_ = true;
        std::atomic_ref{self_.awaited_lock}.store(target_, std::memory_order_release);
        self_.vm.jdk->set_thread_status(self_, status);
    }

    void hide() {
        if (!std::exchange(is_shown_, false)) return;
        std::atomic_ref{self_.awaited_lock}.store(nullptr, std::memory_order_release);
        self_.vm.jdk->set_thread_status(self_, thread_status::runnable);
    }

    void sleep_until_released(const parked_thread& parked, deadline limit) {
        const safe_scope safe{self_};
        while (parked.now.load() != parked_thread::stage::released && self_.control->wakeup.wait(limit)) continue;
    }

    /// A thread that may be cancelled wakes now and then to check. A call with a limit checks often. Any other call
    /// from the host is cancelled only if the VM closes, so it checks rarely.
    deadline next_cancellation_check() const {
        using std::chrono::milliseconds;
        if (self_.innermost_limit != nullptr || self_.is_cancelling.load()) return deadline_after(milliseconds{10});
        return self_.host_calls != 0 ? deadline_after(milliseconds{200}) : no_deadline;
    }

    thread& self_;
    rooted target_;
    bool is_reentry_ = false;
    bool is_shown_ = false;
    std::optional<events::stopwatch<events::contention>> blocking_;
};

}  // namespace vmkit::locking
