#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include <vmkit/embed/core/root.hpp>
#include <vmkit/runtime/cancellation/call_limit.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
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

        /// What a reload adds to a call that has outlasted the grace period.
        struct cancellation {
            cancellation(thread& caller, unsigned shield_depth);

            call_limit limit;
            /// From then on it is not waited for, and finishes in its own version.
            const deadline left_behind_at;
            std::vector<std::shared_ptr<const void>> kept_alive;
        };

        call_gate& gate_;
        /// It was let through although the gate was closed.
        const bool is_late_;
        const unsigned shield_depth_;
        std::unique_ptr<cancellation> cancellation_;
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
    call_gate(thread& self, const root& running_loader);

    bool has_turn(const thread& self) const { return keeper_.load() == &self; }
    /// Whether the calling thread, or a stopped one, is within a call through this gate.
    bool is_passed(const thread& asked) const { return is_among(asked.newest_root); }

    /// Closes the gate, and runs `action` with the world stopped as soon as no call is running. Calls that outlast
    /// `cancel_at` are cancelled, and left behind if that does not end them. The caller has the turn.
    void when_idle(thread& self, deadline cancel_at, function_ref<void()> action);
    /// For `action`: keeps something until the calls that were left behind have ended.
    void keep_for_calls(const runtime& vm, const std::shared_ptr<const void>& kept) const;
    void open();

private:
    object* admit(thread& self);
    /// Whether the token is in this root or an older one.
    bool is_among(const rooted* newest) const;
    bool may_be_waited_for(thread& self, deadline held_too_long) const;
    /// The world is stopped for these two.
    void for_each_pass(const runtime& vm, function_ref<void(thread&, pass&)> visit) const;
    bool find_calls(const runtime& vm, bool cancel_them);

    const root token_;
    const root& running_loader_;
    futex::word is_closed_{0};
    /// Whether the last look found a call from before the gate closed.
    std::atomic<bool> has_early_calls_{false};
    std::atomic<const thread*> keeper_{nullptr};
    event call_ended_;
};

}  // namespace vmkit::embed::plugins
