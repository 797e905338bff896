#pragma once

#include <thread>
#include <vector>

#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/process/cancellation_watcher.hpp>
#include <vmkit/jdk/process/long_computations.hpp>
#include <vmkit/jdk/process/socket_waits.hpp>
#include <vmkit/jdk/threads/live_threads.hpp>
#include <vmkit/jdk/threads/os_thread.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit::jdk {
namespace watching {

constexpr std::string_view thread_name = "Call Canceller";
/// Also how long a channel's operation has to end by itself. Interrupting it closes the channel.
constexpr std::chrono::milliseconds period{10};

/// Returns whether the thread is overdue, and has had its interrupt status set.
inline bool interrupt_if_overdue(thread& self, const root_cell& java_thread) {
    bool is_overdue = false;
    stop_the_world(self, [&] {
        thread* const target = thread_of_object(self, java_thread);
        const cancellation_request* const due = target != nullptr ? due_cancellation(*target) : nullptr;
        is_overdue = due != nullptr && std::chrono::steady_clock::now() - due->made >= period;
        if (is_overdue) interrupt_for_cancellation(*target);
    });
    return is_overdue;
}

/// While `blockerLock` is held, a thread that has a `blocker` cannot leave that operation, and so not its call either.
inline void interrupt_channel(thread& self, const root_cell& java_thread) {
    const auto blocker = [&] { return get_field(self, java_thread, "blocker").reference(); };
    if (blocker() == nullptr) return;
    const rooted lock{self, get_field(self, java_thread, "blockerLock").reference()};
    enter_monitor(self, lock);
    try {
        if (blocker() != nullptr && interrupt_if_overdue(self, java_thread)) {
            method& interrupt = *find_method(class_of(blocker()), "interrupt", "(Ljava/lang/Thread;)V");
            call(self, interrupt, {blocker(), java_thread});
        }
    } catch (...) {
        self.exception = nullptr;  // It is tried again after the next period.
    }
    exit_monitor(self, lock);
}

inline void interrupt_io(thread& self) {
    const running_scope running{self};
    const local_handles::mark outer = self.handles->push_scope();
    std::vector<root_cell*> cancelled;
    try {
        {
            const thread_registry::list_scope held{*self.vm.threads};
            for_each_live_thread(self, [&](const thread& each, object* java_thread) {
                if (each.is_cancelling.load()) cancelled.push_back(self.handles->add(java_thread));
            });
        }
        for (const root_cell* const java_thread : cancelled) interrupt_channel(self, *java_thread);
        socket_waits::wake_cancelling_threads(self);
    } catch (...) {
        self.exception = nullptr;  // Memory is short now, and may not be after the next period.
    }
    self.handles->pop_scope(outer);
}

}  // namespace watching

VMKIT_DECL cancellation_watcher& cancellation_watcher::of(runtime& vm) {
    cancellation_service* existing = vm.canceller.load();
    if (existing == nullptr) {
        std::unique_ptr<cancellation_watcher> made{new cancellation_watcher{vm}};
        if (vm.canceller.compare_exchange_strong(existing, made.get())) return *made.release();
    }
    return static_cast<cancellation_watcher&>(*existing);
}

VMKIT_DECL void cancellation_watcher::set_interrupted(thread& target, bool is_set) {
    if (target.java_thread == nullptr) return;
    std::atomic_ref{target.java_thread->at<std::uint8_t>(fields_of(target).thread_interrupted)}.store(is_set ? 1 : 0);
}

VMKIT_DECL void cancellation_watcher::watch_cancelling_threads() noexcept {
    has_work_.signal();
    if (is_started_.exchange(true)) return;
    const auto body = [](void* watcher) -> void* { static_cast<cancellation_watcher*>(watcher)->run(); };
    if (!spawn_os_thread(vm_.settings.stack_size, body, this)) is_started_.store(false);
}

VMKIT_DECL void cancellation_watcher::poll_in_library(thread& self, const method& running, bool is_entering) {
    if (is_entering) socket_waits::refuse_to_wait(self, running);
    long_computations::cancel_if_sound(self, running, is_entering);
}

VMKIT_DECL void cancellation_watcher::run() noexcept {
    name_os_thread(watching::thread_name);
    for (;;) {
        has_work_.wait();
        do {
            std::this_thread::sleep_for(watching::period);
        } while (!is_closed(vm_) && look_at_threads());
        if (thread* const self = thread::current()) detach_thread(*self);
    }
}

VMKIT_DECL bool cancellation_watcher::look_at_threads() noexcept {
    bool is_any_cancelling = false;
    bool may_be_blocked = false;
    {
        const thread_registry::list_scope held{*vm_.threads};
        vm_.threads->for_each([&](thread& each) {
            if (!each.is_cancelling.load()) return;
            is_any_cancelling = true;
            may_be_blocked |= each.state.load() == thread_state::safe;
            request_poll(each);
        });
    }
    if (!may_be_blocked) return is_any_cancelling;
    thread* self = thread::current();
    if (self == nullptr) self = attach_thread(vm_, {watching::thread_name, lifecycle_of(vm_).system_group, true});
    if (self != nullptr) watching::interrupt_io(*self);
    return true;
}

}  // namespace vmkit::jdk
