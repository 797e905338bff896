#pragma once

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <string_view>

#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/clean_up.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_control.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

/// A Socket or ServerSocket ignores interrupts. So a cancellation ends its system call with the library's own wake-up
/// signal, and has the `park` in which it would wait again fail, as that may on any I/O error.
namespace vmkit::jdk::socket_waits {

inline constexpr std::string_view socket_class = "sun/nio/ch/NioSocketImpl";

/// `asked` is stopped.
inline bool is_blocked(const thread& asked) {
    constexpr std::string_view system_calls[] = {"read0", "write0", "accept", "connect0", "poll"};
    constexpr int deepest_caller = 3;
    stack_walk walk{asked};
    if (!walk || !walk.running().is_native() || !walk.running().holder->name().starts_with("sun/nio/ch/")) return false;
    if (std::ranges::find(system_calls, walk.running().name()) == std::end(system_calls)) return false;
    for (int depth = 0; depth != deepest_caller && ++walk; ++depth) {
        if (walk.running().holder->name() == socket_class) return true;
    }
    return false;
}

/// A signal that comes just before the system call is missed, and a full queue refuses one, so this is to be repeated.
inline void wake_cancelling_threads(thread& self) {
    if (find_loaded_class(self.vm.classes->boot_loader(), socket_class) == nullptr) return;
    stop_the_world(self, [&] {
        self.vm.threads->for_each([](const thread& each) {
            if (due_cancellation(each) != nullptr && is_blocked(each))
                ::tgkill(::getpid(), each.control->os_id(), SIGRTMAX - 2);
        });
    });
}

/// For a thread whose cancellation is due, and that is entering a method of the library.
inline void refuse_to_wait(thread& self, const method& entered) {
    if (entered.name() != "park" || entered.holder->name() != socket_class) return;
    if (cancelling::is_cleaning_up(self, self.top_frame)) return;
    deliver_due_cancellation(self);
    throw_new(self, "java/net/SocketException", "The call is being cancelled");
}

}  // namespace vmkit::jdk::socket_waits
