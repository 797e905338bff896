#pragma once

#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit::embed::plugins {

/// A scope in which a reload or unload waits for other threads. Each thread of a deadlock has one, so the last to come
/// can tell. Every function is for a running thread.
class reload_wait {
public:
    /// Is asked, on any thread, about that one or about a stopped one. It never collects.
    using predicate = function_ref<bool(const thread&)>;

    /// May stop the world. `waits_for` outlives this.
    reload_wait(thread& self, predicate waits_for);
    reload_wait(const reload_wait&) = delete;
    reload_wait& operator=(const reload_wait&) = delete;
    ~reload_wait() { withdraw(); }

    /// If so, the thread must not wait, and the others of the circle go on once it has left their way.
    bool would_deadlock() const { return would_deadlock_; }
    /// Throws plugin_error if it would.
    void refuse_deadlock() const;

    /// Whether any reload waits for the calling thread.
    static bool is_awaited(const thread& self);

private:
    bool closes_circle() const;
    void withdraw() const;

    thread& self_;
    const predicate waits_for_;
    bool would_deadlock_ = false;
};

}  // namespace vmkit::embed::plugins
