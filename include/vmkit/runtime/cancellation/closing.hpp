#pragma once

#include <vmkit/runtime/ports/embedder.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread.hpp>

/// An embedded VM closes in two steps, so that no thread of the host's is lost in it.
///
/// While it is *closing*, the host's calls are cancelled like any others. Once it is *closed*, each method entry, back
/// edge and wait is a cancellation point, and no handler runs: a call of the host's unwinds, and any other thread
/// blocks there for ever. The runtime itself goes on working, since unwinding needs it.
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

}  // namespace vmkit
