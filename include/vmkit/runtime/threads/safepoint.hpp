#pragma once

#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit {

/// Waits here if another thread is stopping the world.
void poll_safepoint(thread& self);

/// Runs `operation` on the calling thread while every other attached thread is safe. Operations take turns.
/// One may allocate objects, and so nest another, but must not wait for anything that a stopped thread could hold.
void stop_the_world(thread& self, function_ref<void()> operation);

inline void become_safe(thread& self) { self.state.store(thread_state::safe, std::memory_order_release); }

inline void become_running(thread& self, void poll(thread&) = poll_safepoint) {
    self.state.exchange(thread_state::running);
    if (self.stack_limit.load() == thread::poll_requested) [[unlikely]] {
        poll(self);
    }
}

/// Surrounds native code, or anything that blocks. Objects may move meanwhile.
/// A std::mutex needs none if its holders never allocate objects, call Java or poll.
class safe_scope {
public:
    explicit safe_scope(thread& self) : self_{self} { become_safe(self); }
    safe_scope(const safe_scope&) = delete;
    safe_scope& operator=(const safe_scope&) = delete;
    ~safe_scope() { become_running(self_); }

private:
    thread& self_;
};

/// Surrounds a call from native code into the VM. It changes nothing if the thread is running already.
class running_scope {
public:
    explicit running_scope(thread& self)
        : self_{self}, was_safe_{self.state.load(std::memory_order_relaxed) == thread_state::safe} {
        if (was_safe_) become_running(self);
    }
    running_scope(const running_scope&) = delete;
    running_scope& operator=(const running_scope&) = delete;
    ~running_scope() {
        if (was_safe_) become_safe(self_);
    }

private:
    thread& self_;
    bool was_safe_;
};

}  // namespace vmkit
