#pragma once

#include <atomic>
#include <optional>

#include <vmkit/embed/core/root.hpp>
#include <vmkit/runtime/rooted.hpp>
#include <vmkit/runtime/stopping/call_limit.hpp>
#include <vmkit/runtime/threads/event.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::embed::plugins {

/// What the calls of one plug-in go through, so that a reload can hold new ones back and wait for the rest.
///
/// Calls write nothing that they share. Each roots the gate's token on its own thread, with no safepoint since it saw
/// the gate open. So whoever closes the gate and then stops the world finds them all.
/// Every function is for a running thread, and those that wait let collections and the caller's limits act. They throw
/// plugin_error in place of a wait that would deadlock.
class call_gate {
public:
    /// One call, from when it is let through.
    class pass : rooted {
    public:
        pass(thread& self, call_gate& gate);
        ~pass();

    private:
        friend class call_gate;

        call_gate& gate_;
        /// It was let through although the gate was closed.
        const bool is_late_;
        std::optional<call_limit> limit_;
    };

    /// The right to close the gate, which one thread has at a time. The gate is open again when it ends.
    class turn {
    public:
        turn(thread& self, call_gate& gate);
        turn(const turn&) = delete;
        turn& operator=(const turn&) = delete;
        ~turn();

    private:
        call_gate& gate_;
    };

    /// `running_loader` holds the loader of the version that calls go to, and outlives the gate.
    call_gate(thread& self, const root& running_loader, bool may_stop_calls);

    bool has_turn(const thread& self) const { return keeper_.load() == &self; }
    /// Whether the calling thread, or a stopped one, is within a call through this gate.
    bool is_passed(const thread& asked) const { return is_among(asked.newest_root); }

    /// Closes the gate, and runs `action` with the world stopped as soon as no call is running. Calls that outlast
    /// `stop_calls_at` are stopped. The caller has the turn.
    void when_idle(thread& self, deadline stop_calls_at, function_ref<void()> action);
    void open();

private:
    object* admit(thread& self);
    /// Whether the token is in this root or an older one.
    bool is_among(const rooted* newest) const;
    bool may_be_waited_for(thread& self, deadline held_too_long) const;
    bool find_calls(const runtime& vm, bool stop_them);

    const root token_;
    const root& running_loader_;
    const bool may_stop_calls_;
    futex::word is_closed_{0};
    /// Whether the last look found a call from before the gate closed.
    std::atomic<bool> has_early_calls_{false};
    std::atomic<const thread*> keeper_{nullptr};
    event call_ended_;
};

}  // namespace vmkit::embed::plugins
