#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/support/function_ref.hpp>

/// A handshake runs an operation for one thread, the target, while the others go on. A running target performs it at
/// its next poll. For a safe one the caller does, and the target cannot start to run meanwhile.
///
/// - The caller holds the list of threads (`thread_registry::list_scope`), or has stopped the world. The target is in
///   that list, and may be the caller.
/// - A target's operations run once each, in order, and at the latest as it leaves the list.
/// - An operation sees the target as a collection would, and no collection runs meanwhile. What was true of the target
///   before may have changed: it may have mounted another continuation, for example.
/// - An operation allocates no object, calls no Java code, starts no handshake and waits for no Java thread.
namespace vmkit {

/// Returns once `operation` has run, and throws what that threw. Never collects.
void handshake(thread& target, function_ref<void()> operation);

/// A handshake with the thread that `find` returns, if any. It takes the list by itself, so it may collect first.
/// `operation` runs only while `find` still gives the same answer, which is asked within the handshake too.
void find_and_handshake(runtime& vm, function_ref<thread*()> find, function_ref<void(thread& target)> operation);

/// Does not wait for a running target. `operation` must not throw. Throws std::bad_alloc.
void post_handshake(thread& target, std::function<void(thread& target)> operation);

/// Returns once all that were posted to the target have run. To meet many threads in parallel, post to each of them and
/// then await each.
void await_handshakes(thread& target);

/// Runs the operations that are waiting. The target is the caller, or is safe while the caller holds the list.
void run_handshakes(thread& target) noexcept;

struct handshake_queue {
    /// Held while the operations run, so a target that wakes meanwhile waits for it at its poll.
    std::mutex mutex;
    std::vector<std::function<void(thread&)>> operations;
};

}  // namespace vmkit
