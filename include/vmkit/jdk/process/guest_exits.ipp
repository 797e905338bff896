#pragma once

#include <utility>

#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/intrinsics/bodies/adapter.hpp>
#include <vmkit/jdk/intrinsics/bodies/substitutes.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/process/cancellation_watcher.hpp>
#include <vmkit/jdk/process/guest_exits.hpp>
#include <vmkit/runtime/cancellation/call_limit.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::jdk {
namespace guest {

inline void announce_background_exit(thread& self, int status) {
    lifecycle& life = lifecycle_of(self.vm);
    // The host is closing the VM already, and what its callback refers to may be gone.
    if (life.stage.load() != life_stage::running) return;
    const safe_scope safe{self};
    if (!life.exits->announce(status)) {
        print_to(stderr, self.vm.settings.hooks,
                 formatted("vmkit: warning: a Java thread asked to exit with status {}. Only its own work ends; "
                           "vm.on_exit() hears of such requests.\n",
                           status));
    }
    life.census.wake_waiters();
}

/// Reflection and futures wrap what they catch.
inline bool stems_from_cancellation(thread& self, const object* thrown) {
    constexpr int longest_chain = 16;
    for (int depth = 0; thrown != nullptr && depth < longest_chain; ++depth) {
        if (class_of(thrown).name() == "java/lang/ThreadDeath") return true;
        thrown = get_field(self, thrown, "cause").reference();
    }
    return false;
}

}  // namespace guest

VMKIT_DECL exit_listeners::main_run::main_run(exit_listeners& listeners) : listeners_{listeners} {
    const std::lock_guard lock{listeners_.mutex_};
    listeners_.mains_.push_back(this);
}

VMKIT_DECL exit_listeners::main_run::~main_run() {
    const std::lock_guard lock{listeners_.mutex_};
    std::erase(listeners_.mains_, this);
}

VMKIT_DECL void exit_listeners::main_run::set_limit(call_limit* limit) {
    const std::lock_guard lock{listeners_.mutex_};
    limit_ = limit;
    if (limit != nullptr && has_status_.load()) limit->cancel(cancellation_cause::exit, status_);
}

VMKIT_DECL void exit_listeners::main_run::set_status(int status) {
    const std::lock_guard lock{listeners_.mutex_};
    end(status);
}

VMKIT_DECL void exit_listeners::main_run::end(int status) {
    if (has_status_.load()) return;
    status_ = status;
    has_status_.store(true);
    if (limit_ != nullptr) limit_->cancel(cancellation_cause::exit, status);
}

VMKIT_DECL void exit_listeners::set_callback(std::function<void(int)> callback) {
    auto shared = callback ? std::make_shared<const std::function<void(int)>>(std::move(callback)) : nullptr;
    const std::lock_guard lock{mutex_};
    callback_.swap(shared);
}

VMKIT_DECL bool exit_listeners::announce(int status) noexcept {
    std::unique_lock lock{mutex_};
    const std::shared_ptr<const std::function<void(int)>> callback = callback_;
    lock.unlock();
    // It comes first, since the host may close the VM as soon as a `run_main` has returned.
    if (callback != nullptr) (*callback)(status);

    lock.lock();
    for (main_run* const each : mains_) each->end(status);
    return callback != nullptr || !mains_.empty();
}

VMKIT_DECL std::span<const substitution> exit_builtins(const runtime& vm) {
    static constexpr substitution table[] = {
        {"java/lang/Shutdown", "exit", "(I)V", as_builtin<exit_as_guest>},
        {"java/lang/Shutdown", "halt", "(I)V", as_builtin<exit_as_guest>},
    };
    return lifecycle_of(vm).is_guest ? table : std::span<const substitution>{};
}

VMKIT_DECL void exit_as_guest(thread& self, int status) {
    cancellation_watcher::of(self.vm);
    if (self.host_calls == 0 && pending_cancellation(self) == nullptr) guest::announce_background_exit(self, status);
    begin_exit(self, status);
}

VMKIT_DECL void forget_exit(thread& self) noexcept {
    if (self.cancellation == nullptr) return;
    if (end_exit(self) || guest::stems_from_cancellation(self, self.exception)) self.exception = nullptr;
}

}  // namespace vmkit::jdk
