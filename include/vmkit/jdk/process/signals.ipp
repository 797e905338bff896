#pragma once

#include <semaphore.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <mutex>
#include <optional>

#include <vmkit/jdk/attach/class_histogram.hpp>
#include <vmkit/jdk/attach/listener.hpp>
#include <vmkit/jdk/boot/boot.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/boundary.hpp>
#include <vmkit/jdk/process/signals.hpp>
#include <vmkit/jdk/threads/os_thread.hpp>
#include <vmkit/jdk/threads/thread_dump.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/events/console.hpp>

namespace vmkit::jdk {
namespace signals {

using handler = void (*)(int);

/// What JVM_RegisterSignal takes and returns besides functions, SIG_DFL (0) and SIG_IGN (1).
constexpr address deliver_to_java = 2;
/// The real-time signals above this have no names by which Java could ask for them.
constexpr int highest_standard = SIGSYS;

/// Signals belong to the process, and a handler gets no argument through which to find a VM.
struct mailbox {
    std::array<std::atomic<unsigned>, highest_standard + 1> pending{};
    sem_t arrivals{};

    std::mutex mutex{};
    bool has_dispatcher = false;
    /// What each signal that goes to Java did before.
    std::array<struct sigaction, highest_standard + 1> displaced{};
};
inline constinit mailbox process_mailbox{};

inline void post(int number) {
    const int saved = errno;
    process_mailbox.pending[number].fetch_add(1);
    ::sem_post(&process_mailbox.arrivals);
    errno = saved;
}

/// Unlike SIG_IGN, a handler is not passed on to the programs that this one starts.
inline void disregard(int) {}

inline handler current_handler(int number) {
    struct sigaction current{};
    ::sigaction(number, nullptr, &current);
    return current.sa_handler;
}

/// Empty if the system refuses.
inline std::optional<struct sigaction> replace_handler(int number, handler replacement) {
    struct sigaction wanted{};
    wanted.sa_handler = replacement;
    wanted.sa_flags = SA_RESTART;
    struct sigaction previous{};
    if (::sigaction(number, &wanted, &previous) != 0) return std::nullopt;
    return previous;
}

inline bool asks_for_shutdown(int number) { return number == SIGHUP || number == SIGINT || number == SIGTERM; }

/// Returns whether Java could take the signal.
inline bool dispatch(runtime& vm, int number) {
    thread* self = thread::current();
    if (self == nullptr) self = attach_thread(vm, {"Signal Dispatcher", lifecycle_of(vm).system_group, true});
    if (self == nullptr) return false;

    const running_scope running{*self};
    try {
        if (number == SIGQUIT) {
            print_to(stdout, vm.settings.hooks, thread_dump(*self));
            if (vm.settings.print_class_histogram) print_to(stdout, vm.settings.hooks, attach::class_histogram(*self));
        } else {
            call_static(*self, "jdk/internal/misc/Signal", "dispatch", "(I)V", {number});
        }
        return true;
    } catch (...) {
        self->exception = nullptr;
        return false;
    }
}

/// Becomes a Java thread only when the first signal comes, which in most runs is never.
inline void* run_dispatcher(void* argument) {
    runtime& vm = *static_cast<runtime*>(argument);
    // The host may have blocked these in the thread that booted, and so in all that descend from it.
    sigset_t wanted;
    ::sigemptyset(&wanted);
    for (const int number : {SIGHUP, SIGINT, SIGTERM, SIGQUIT}) ::sigaddset(&wanted, number);
    if (handles_quit_signal(vm)) ::pthread_sigmask(SIG_UNBLOCK, &wanted, nullptr);

    for (;;) {
        if (::sem_wait(&process_mailbox.arrivals) != 0) continue;
        lifecycle_of(vm).stage.wait(life_stage::booting);
        for (int number = 1; number <= highest_standard; ++number) {
            for (unsigned count = process_mailbox.pending[number].exchange(0); count != 0; --count) {
                if (number == SIGQUIT && attach::listen_if_asked(vm)) continue;
                if (dispatch(vm, number)) continue;
                print_to(stderr, vm.settings.hooks,
                         formatted("vmkit: warning: Java could not handle signal {}; is the heap full?\n", number));
            }
        }
    }
}

/// Returns the handler that the signal had, or SIG_ERR.
inline handler route_to_java(runtime& vm, int number) {
    mailbox& box = process_mailbox;
    const std::lock_guard guard{box.mutex};
    if (!box.has_dispatcher) {
        ::sem_init(&box.arrivals, 0, 0);
        box.has_dispatcher = spawn_os_thread(vm.settings.stack_size, run_dispatcher, &vm);
        if (!box.has_dispatcher) return SIG_ERR;
    }
    const std::optional<struct sigaction> previous = replace_handler(number, post);
    if (!previous) return SIG_ERR;
    if (previous->sa_handler != post) box.displaced[number] = *previous;
    return previous->sa_handler;
}

/// The library asks for SIGINT, SIGTERM and SIGHUP as it boots. Later requests are a program's own, by sun.misc.Signal.
inline bool may_guest_take(const runtime& vm, int number, address wanted) {
    const handler current = current_handler(number);
    return lifecycle_of(vm).stage.load() == life_stage::running && (current == SIG_DFL || current == post) &&
           (wanted == deliver_to_java || reinterpret_cast<handler>(wanted) == SIG_DFL);
}

inline handler register_handler(runtime& vm, int number, address wanted) {
    if (number > highest_standard) return SIG_ERR;
    if (lifecycle_of(vm).is_guest && !may_guest_take(vm, number, wanted)) return SIG_ERR;
    // A fault has no instruction to return to, and SIGQUIT is the VM's.
    if (number == SIGFPE || number == SIGILL || number == SIGSEGV || number == SIGQUIT) return SIG_ERR;
    if (asks_for_shutdown(number)) {
        if (vm.settings.reduce_signal_usage) return SIG_ERR;
        // As under nohup: the parent's choice stands.
        if (current_handler(number) == SIG_IGN) return SIG_IGN;
    }
    if (wanted == deliver_to_java) return route_to_java(vm, number);
    const std::optional<struct sigaction> previous = replace_handler(number, reinterpret_cast<handler>(wanted));
    return previous ? previous->sa_handler : SIG_ERR;
}

}  // namespace signals

VMKIT_DECL bool handles_quit_signal(const runtime& vm) {
    return !vm.settings.reduce_signal_usage && !lifecycle_of(vm).is_guest;
}

VMKIT_DECL void install_signal_handlers(runtime& vm) {
    for (const int number : {SIGPIPE, SIGXFSZ}) {
        if (signals::current_handler(number) == SIG_DFL) signals::replace_handler(number, signals::disregard);
    }
    if (!handles_quit_signal(vm)) return;
    attach::remove_socket();
    signals::route_to_java(vm, SIGQUIT);
}

VMKIT_DECL void restore_signal_handlers() {
    const std::lock_guard guard{signals::process_mailbox.mutex};
    for (int number = 1; number <= signals::highest_standard; ++number) {
        if (signals::current_handler(number) != signals::post) continue;
        ::sigaction(number, &signals::process_mailbox.displaced[number], nullptr);
        if (number == SIGQUIT && signals::current_handler(number) == SIG_DFL) {
            signals::replace_handler(number, signals::disregard);
        }
    }
}

VMKIT_JVM_ENTRY jint JVM_FindSignal(const char* name) {
    const std::string_view wanted{name};
    // The C library knows one name for each number.
    if (wanted == "CLD") return SIGCHLD;
    if (wanted == "IO") return SIGIO;
    for (int number = 1; number <= signals::highest_standard; ++number) {
        const char* const known = ::sigabbrev_np(number);
        if (known != nullptr && wanted == known) return number;
    }
    return -1;
}

VMKIT_JVM_ENTRY void* JVM_RegisterSignal(jint number, void* handler) {
    const signals::handler previous = signals::register_handler(*booted_runtime(), number, address_of(handler));
    return pointer_at<void>(previous == signals::post ? signals::deliver_to_java : reinterpret_cast<address>(previous));
}

VMKIT_JVM_ENTRY jboolean JVM_RaiseSignal(jint number) {
    const bool is_reserved = signals::asks_for_shutdown(number) || number == SIGQUIT;
    if (is_reserved && booted_runtime()->settings.reduce_signal_usage) return JNI_FALSE;
    if (signals::asks_for_shutdown(number) && signals::current_handler(number) == SIG_IGN) return JNI_FALSE;
    return std::raise(number) == 0;
}

}  // namespace vmkit::jdk
