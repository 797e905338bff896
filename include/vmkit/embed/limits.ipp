#pragma once

#include <vmkit/embed/entry.hpp>
#include <vmkit/embed/limits.hpp>
#include <vmkit/jdk/process/cancellation_watcher.hpp>
#include <vmkit/jdk/process/guest_exits.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::embed {
namespace detail {

[[noreturn]] inline void throw_in_cpp(const cancellation_request& request) {
    if (request.cause == cancellation_cause::exit) throw exit_requested{request.status};
    if (request.cause == cancellation_cause::closing) throw closed_error{};
    throw call_stopped{request.cause == cancellation_cause::timeout ? stop_reason::deadline : stop_reason::token};
}

VMKIT_DECL limit_scope::limit_scope(runtime& vm, const limits& chosen) : vm_{vm}, deadline_{chosen.deadline} {
    if (chosen.stop_token.stop_requested()) throw call_stopped{stop_reason::token};
    if (has_passed(deadline_)) throw call_stopped{stop_reason::deadline};
    cancellation_service& canceller = jdk::cancellation_watcher::of(vm);
    {
        const entry inside{vm};
        self_ = &inside.self();
        limit_.emplace(inside.self());
    }
    try {
        if (deadline_ != no_deadline) canceller.deadlines.add(deadline_, *limit_);
    } catch (...) {
        leave();
        throw;
    }
    if (chosen.stop_token.stop_possible()) on_stop_.emplace(chosen.stop_token, cancel_by_token{*limit_});
}

VMKIT_DECL limit_scope::~limit_scope() { leave(); }

VMKIT_DECL void limit_scope::leave() noexcept {
    on_stop_.reset();
    if (deadline_ != no_deadline) vm_.canceller.load()->deadlines.remove(deadline_, *limit_);
    const running_scope running{*self_};
    limit_.reset();
}

VMKIT_DECL void limit_scope::require_whole() const {
    if (limit_->was_delivered) throw_in_cpp(*limit_->request());
}

}  // namespace detail

VMKIT_DECL call_stopped::call_stopped(stop_reason why)
    : error{why == stop_reason::deadline ? "The call was cancelled at its deadline"
                                         : "The call was cancelled by its stop token"},
      reason{why} {}

VMKIT_DECL void call_stopped::throw_in_java(thread& self) const {
    if (pending_cancellation(self) != nullptr) throw_cancellation(self);
    // The limit lay within the bound function, so the Java code around it has only seen a call fail.
    throw_new(self, "java/util/concurrent/CancellationException", what());
}

VMKIT_DECL exit_requested::exit_requested(int asked)
    : error{formatted("Java code asked to exit with status {}", asked)}, status{asked} {}

VMKIT_DECL void exit_requested::throw_in_java(thread& self) const { jdk::exit_as_guest(self, status); }

VMKIT_DECL void throw_if_cancelled(thread& self) {
    const cancellation_request* const due = deliver_due_cancellation(self);
    if (due == nullptr) return;
    const cancellation_request request = *due;
    self.exception = nullptr;
    end_exit(self);
    detail::throw_in_cpp(request);
}

}  // namespace vmkit::embed
