#pragma once

#include <cerrno>
#include <exception>
#include <utility>

#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/ports/embedder.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/back_off.hpp>
#include <vmkit/runtime/threads/handshake.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/float_mode.hpp>

// The poster stores `has_handshakes` and `poll_requested`, and then loads `state`; a thread that starts to run stores
// `state`, and then loads its limit and that flag. So a target that was seen safe comes to the queue's mutex before it
// touches its stack, unless the flag is down again. Only the holder of the list posts, so nobody raises it meanwhile.

namespace vmkit {
namespace detail {

/// Returns whether none is left.
inline bool try_run_handshakes(thread& target) {
    if (&target == thread::current() || target.state.load() == thread_state::safe) run_handshakes(target);
    return !target.has_handshakes.load();
}

}  // namespace detail

VMKIT_DECL void handshake(thread& target, function_ref<void()> operation) {
    std::exception_ptr failure;
    post_handshake(target, [&](thread&) {
        try {
            operation();
        } catch (...) {
            failure = std::current_exception();
        }
    });
    await_handshakes(target);
    if (failure) std::rethrow_exception(failure);
}

VMKIT_DECL void find_and_handshake(runtime& vm, function_ref<thread*()> find,
                                   function_ref<void(thread& target)> operation) {
    for (bool has_run = false; !has_run;) {
        const thread_registry::list_scope held{*vm.threads};
        thread* const target = find();
        if (target == nullptr) return;
        handshake(*target, [&] {
            has_run = find() == target;
            if (has_run) operation(*target);
        });
    }
}

VMKIT_DECL void post_handshake(thread& target, std::function<void(thread& target)> operation) {
    {
        const std::lock_guard lock{target.handshakes->mutex};
        target.handshakes->operations.push_back(std::move(operation));
        target.has_handshakes.store(true);
    }
    request_poll(target);
    if (target.vm.embedded != nullptr) target.vm.embedded->crossings.fence_others();
    detail::try_run_handshakes(target);
}

VMKIT_DECL void await_handshakes(thread& target) {
    back_off_until([&] { return detail::try_run_handshakes(target); });
}

VMKIT_DECL void run_handshakes(thread& target) noexcept {
    if (!target.has_handshakes.load()) return;
    // A poll may come straight after native code, which has its own floating-point mode and may yet read errno.
    const int outer_errno = errno;
    {
        const float_mode::java_scope arithmetic;
        const std::lock_guard lock{target.handshakes->mutex};
        for (const auto& operation : target.handshakes->operations) operation(target);
        target.handshakes->operations.clear();
        target.has_handshakes.store(false);
    }
    errno = outer_errno;
}

}  // namespace vmkit
