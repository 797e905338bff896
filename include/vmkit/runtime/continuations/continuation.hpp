#pragma once

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>

#include <vmkit/runtime/continuations/saved_frames.hpp>
#include <vmkit/runtime/continuations/suspension.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/support/float_mode.hpp>

namespace vmkit {

class continuation;

/// What lets a continuation's own java.lang.Thread be parked and woken, and ends it. See `jdk::give_own_thread`.
class own_thread {
public:
    explicit own_thread(thread_control& its_control) : control{its_control} {}

    /// The continuation has finished, or is being destroyed, perhaps by an OS thread that is not attached. This is the
    /// last use of the object. May collect.
    virtual void end(runtime& vm, const root_cell& java_thread) noexcept = 0;

    thread_control& control;

protected:
    ~own_thread() = default;
};

/// One stay of a continuation on a thread, with what the thread was doing before.
class continuation_run {
public:
    continuation_run(thread& self, continuation& mounted)
        : running{mounted},
          unscoped_locks{self.unscoped_locks},
          outer_{self.mounted},
          outer_suspending_{self.suspending},
          outer_frame_{self.top_frame},
          outer_stack_pointer_{self.java_stack_pointer},
          outer_exception_{self} {}

    continuation& running;
    const int unscoped_locks;
    frame* entry = nullptr;

private:
    friend class continuation;

    continuation_run* const outer_;
    frame* const outer_suspending_;
    frame* const outer_frame_;
    const address outer_stack_pointer_;
    rooted outer_exception_;
    float_mode::java_scope arithmetic_;
};

/// A Java call that can be suspended, by `suspend` in suspension.hpp, and resumed later on any thread. Each suspension
/// is resumed at most once.
///
/// `start` and `resume` give the call's result, or nothing if it has suspended. What it throws arrives as a
/// java_exception, and it is then finished. They also throw, and change nothing, if it is at the wrong stage
/// (IllegalStateException) or does not fit on this thread's stack (StackOverflowError).
class continuation {
public:
    enum class stage : std::uint8_t { fresh, running, suspended, finished };

    /// Any OS thread may make one, and destroy one that is not running. Suspended frames then unwind, and their
    /// `finally` blocks run. So destruction may collect.
    explicit continuation(runtime& vm, void* its_context = nullptr);
    continuation(const continuation&) = delete;
    continuation& operator=(const continuation&) = delete;
    ~continuation();

    /// The innermost that the thread is running, or null.
    static continuation* current(const thread& self) {
        return self.mounted != nullptr ? &self.mounted->running : nullptr;
    }

    stage state() const { return stage_.load(std::memory_order_acquire); }

    /// Runs exactly `target`, whose class the caller has initialised, as `call` does.
    std::optional<value> start(thread& self, method& target, std::span<const value> arguments);
    std::optional<value> start(thread& self, method& target, std::initializer_list<value> arguments = {}) {
        return start(self, target, std::span{arguments.begin(), arguments.size()});
    }

    /// The method that suspended returns `result`, which must be of its type.
    [[gnu::always_inline]] std::optional<value> resume(thread& self, value result = {}) {
        return go_on(self, result, nullptr);
    }
    /// The method that suspended throws. A null `thrown` is a NullPointerException for the caller.
    std::optional<value> resume_throwing(thread& self, object* thrown);
    /// The method that suspended goes on with `rest`, which returns or throws for it, and does not suspend. So a
    /// throwable that is made there has the continuation's stack trace.
    std::optional<value> resume_with(thread& self, function_ref<value()> rest);

    /// Makes `java_thread` the current Thread whenever this runs. It is fresh, and has none yet. Never collects.
    void adopt_thread(thread& self, object* java_thread, own_thread& support);
    /// Null if it runs as its carrier. It is not running, and the caller is.
    object* java_thread() const { return java_thread_; }

    /// For the owner, so that a method that suspends can find it.
    void* context;

private:
    friend class continuation_registry;
    friend pin try_suspend(thread& self);

    /// Inlined because a suspension leaves the return predictor out of step: each `ret` that spans one misses.
    [[gnu::always_inline]] std::optional<value> go_on(thread& self, value result, object* thrown) {
        continuation_run run{self, *this};
        frame& top = remount(self, run);
        self.exception = thrown;
        return unmount(self, run, vm_.code->resume(self, top, result, suspended_at_));
    }

    void claim(thread& self, stage expected);
    void mount(thread& self, continuation_run& run);
    void mount_own_thread(thread& self, continuation_run& run);
    frame& remount(thread& self, continuation_run& run);
    std::optional<value> unmount(thread& self, continuation_run& run, value result);
    value finish(thread& self, const continuation_run& run, value result);
    void end_own_thread() noexcept;

    runtime& vm_;
    saved_frames frames_;
    /// Its stack pointer counts from the top frame.
    machine_position suspended_at_;
    /// While it runs, this holds the carrier's Thread instead.
    root_cell java_thread_ = nullptr;
    own_thread* own_thread_ = nullptr;
    /// The registry's, when it suspended.
    std::uint32_t invalidations_ = 0;
    std::atomic<stage> stage_{stage::fresh};
    bool returns_reference_ = false;

    // The registry's. Only a collection, or the thread that has claimed it, changes the first.
    bool is_settled_ = false;
    continuation* previous_ = nullptr;
    continuation* next_ = nullptr;
};

}  // namespace vmkit
