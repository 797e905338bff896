#pragma once

#include <cstdlib>
#include <new>

#include <vmkit/jdk/attach/listener.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/process/cancellation_watcher.hpp>
#include <vmkit/jdk/process/memory_report.hpp>
#include <vmkit/jdk/process/shutdown.hpp>
#include <vmkit/jdk/process/signals.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit::jdk {

VMKIT_DECL void run_shutdown_hooks(thread& self) noexcept {
    self.exception = nullptr;
    try {
        call_static(self, "java/lang/Shutdown", "shutdown", "()V");
    } catch (...) {
        // Each hook reports its own failure. This is a full heap or a ThreadDeath, and the VM ends all the same.
        self.exception = nullptr;
    }
}

namespace detail {

inline void begin_end(thread& self) {
    lifecycle_of(self.vm).stage.store(life_stage::ended);
    const safe_scope safe{self};
    self.vm.code->shut_down();
}

/// The world is stopped.
inline void report_end(runtime& vm) {
    events::announce(vm, [] { return events::vm_end{}; });
    vm.listeners->close();
    try {
        print_memory_report(vm);
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the program's own status matters more.
    }
}

inline void stop_for_good(thread& self) {
    begin_end(self);
    self.vm.threads->halt_others(self);
    report_end(self.vm);
}

inline void close_embedded_vm(thread& self) {
    cancellation_watcher::of(self.vm);
    cancel_host_calls(self);
    lifecycle_of(self.vm).census.wake_waiters();
    begin_end(self);
    stop_the_world(self, [&] {
        close_to_all_threads(self.vm);
        report_end(self.vm);
    });
}

}  // namespace detail

VMKIT_DECL void end_vm(thread& self) noexcept {
    if (self.vm.embedded != nullptr) {
        detail::close_embedded_vm(self);
    } else {
        detail::stop_for_good(self);
    }
    restore_signal_handlers();
    if (has_java_frames(self) || self.innermost_limit != nullptr || self.host_calls != 0) {
        become_safe(self);
    } else {
        discharge_os_thread(self);
    }
}

VMKIT_DECL void halt_process(thread& self, int status) {
    detail::stop_for_good(self);
    attach::remove_socket();  // The hook may skip the exit handlers.
    if (self.vm.settings.hooks.exit != nullptr) self.vm.settings.hooks.exit(status);
    std::exit(status);
}

}  // namespace vmkit::jdk
