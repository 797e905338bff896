#pragma once

#include <vmkit/runtime/ports/embedder.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread.hpp>

/// An embedded VM closes in two steps, so that no thread of the host's is lost in it.
///
/// While it is *closing*, the host's calls are cancelled like any others. Once it is *closed*, each method entry, back
/// edge, wait and return from native code is a cancellation point, and no handler runs: a call of the host's unwinds,
/// and any other thread blocks there for ever. The runtime itself goes on working, since unwinding needs it.
namespace vmkit {

inline bool is_closing(const runtime& vm) {
    return vm.embedded != nullptr && vm.embedded->host_access.load() != embedder::access::open;
}

inline bool is_closed(const runtime& vm) {
    return vm.embedded != nullptr && vm.embedded->host_access.load() == embedder::access::closed;
}

/// Cancels the host's calls on other threads, and waits for a while for them to end. The runtime has its `canceller`.
void cancel_host_calls(thread& self);

/// Takes the second step. The world is stopped.
void close_to_all_threads(runtime& vm);

/// For a thread that has joined the list since, and has not run.
void close_to_new_thread(thread& added);

/// At a cancellation point in a closed VM.
[[noreturn]] void leave_closed_vm(thread& self);

/// The cancellation point at the end of a bound function.
inline void leave_if_closed(thread& self) {
    if (self.is_cancelling.load(std::memory_order_relaxed) && is_closed(self.vm)) [[unlikely]] {
        leave_closed_vm(self);
    }
}

/// As `poll_safepoint`, at the end of a native method. It leaves what it would throw pending.
void poll_after_native_method(thread& self) noexcept;

}  // namespace vmkit
