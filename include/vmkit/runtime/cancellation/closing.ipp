#pragma once

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/cancellation/cancellation_service.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/cancellation/finally_blocks.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/threads/futex.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit {

VMKIT_DECL void cancel_host_calls(thread& self) {
    // A call may be in the host's own code, and waiting there for the very thread that closes the VM.
    constexpr std::chrono::seconds time_to_end{1};
    constexpr std::chrono::seconds time_for_finally_blocks{10};
    constexpr std::chrono::milliseconds period{5};

    self.vm.embedded->closing.made = std::chrono::steady_clock::now();
    self.vm.embedded->host_access.store(embedder::access::closing);
    const deadline latest = deadline_after(time_for_finally_blocks);
    for (deadline give_up_at = deadline_after(time_to_end); !has_passed(std::min(give_up_at, latest));) {
        bool has_calls = false;
        stop_the_world(self, [&] {
            self.vm.threads->for_each([&](thread& each) {
                if (&each == &self || each.host_calls == 0) return;
                has_calls = true;
                if (is_in_finally(each, each.top_frame)) {
                    give_up_at = deadline_after(time_to_end);
                } else {
                    wake_for_cancellation(each);
                }
            });
        });
        if (!has_calls) return;
        self.vm.canceller.load()->watch_cancelling_threads();
        const safe_scope safe{self};
        std::this_thread::sleep_for(period);
    }
}

VMKIT_DECL void close_to_all_threads(runtime& vm) {
    vm.embedded->host_access.store(embedder::access::closed);
    vm.threads->for_each([](thread& each) {
        each.is_cancelling.store(true);
        request_poll(each);
        if (each.host_calls != 0) wake_for_cancellation(each);
    });
    linking_state& linking = vm.classes->linking();
    const std::lock_guard lock{linking.progress_mutex};
    linking.progress.notify_all();
}

VMKIT_DECL void close_to_new_thread(thread& added) {
    if (is_closed(added.vm)) wake_for_cancellation(added);
}

VMKIT_DECL void leave_closed_vm(thread& self) {
    if (self.host_calls != 0) throw_cancellation(self);
    become_safe(self);
    for (;;) ::pause();
}

VMKIT_DECL void poll_after_native_method(thread& self) noexcept {
    poll_safepoint(self);
    if (!is_closed(self.vm)) return;
    self.exception = nullptr;
    try {
        leave_closed_vm(self);
    } catch (...) {
        make_exception_pending(self);
    }
}

}  // namespace vmkit
