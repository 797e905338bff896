#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <memory>
#include <new>
#include <thread>

#include <vmkit/jdk/faults/signal_stack.hpp>
#include <vmkit/jdk/jni/table.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/process/guest_exits.hpp>
#include <vmkit/jdk/threads/os_thread.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/threads/java_thread.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk {
namespace threading {

constexpr std::int32_t normal_priority = 5;

/// Throws std::bad_alloc.
inline std::unique_ptr<thread> make_listed_thread(runtime& vm, std::size_t stack_size) {
    // Programs choose -Xss for HotSpot's frames. Ours take up to twice the room, when calls are inlined into them.
    constexpr std::size_t frame_size_ratio = 2;
    auto made = std::make_unique<thread>(vm, frame_size_ratio * stack_size);
    made->jni_functions = jni_function_table();
    vm.threads->add(*made);
    return made;
}

/// Runs exactly the method that Thread declares, which may be private.
inline void call_thread_method(thread& self, std::string_view name, std::string_view descriptor,
                               std::initializer_list<value> arguments) {
    call(self, *thread_class(self).declared_method(name, descriptor), arguments);
}

inline std::string name_of(thread& self) {
    return text_of(self, get_field(self, self.java_thread, "name").reference());
}

inline void announce_start(thread& self) {
    events::announce(self.vm, [&] {
        return events::thread_start{modified_utf8::to_utf8(name_of(self)), is_daemon(self, self.java_thread)};
    });
}

/// A thread that is ending has nobody to throw an OutOfMemoryError to, so it waits for the memory that a step needs.
inline void persist(thread& self, function_ref<void()> step) {
    for (;;) {
        try {
            return step();
        } catch (const std::bad_alloc&) {
            const safe_scope safe{self};
            std::this_thread::sleep_for(std::chrono::milliseconds{10});
        }
    }
}

/// Joiners look at the thread under its monitor, so they also find it counted out.
inline void announce_end(thread& self, bool was_started) {
    events::announce(self.vm, [&] { return events::thread_end{modified_utf8::to_utf8(name_of(self))}; });
    persist(self, [&] { enter_monitor(self, self.java_thread); });
    library_of(self).set_thread_status(self, thread_status::terminated);
    control_field(self, self.java_thread).store(nullptr);
    lifecycle_of(self.vm).by_id.remove(id_of_thread(self, self.java_thread));
    lifecycle_of(self.vm).census.count_out({is_daemon(self, self.java_thread), was_started});
    notify_all(self, self.java_thread);
    exit_monitor(self, self.java_thread);
}

inline void report_failed_handler(thread& self, const java_class& thrown) {
    try {
        print_to(stderr, self.vm.settings.hooks,
                 formatted("\nException: {} thrown from the UncaughtExceptionHandler in thread \"{}\"\n",
                           thrown.external_name(), name_of(self)));
    } catch (const std::bad_alloc&) {
        std::fputs("\nException thrown from the UncaughtExceptionHandler, with no native memory to say more\n", stderr);
    }
}

inline void finish(thread& self, bool was_started) noexcept {
    forget_exit(self);
    report_uncaught_exception(self);
    try {
        call_thread_method(self, "exit", "()V", {self.java_thread});
    } catch (...) {
        // Nobody is left to hear of it, and the thread must end all the same.
        self.exception = nullptr;
    }
    persist(self, [&] { release_unscoped_monitors(self); });
    announce_end(self, was_started);
}

inline void* run_started_thread(void* argument) noexcept {
    thread& self = *static_cast<thread*>(argument);
    signal_stack for_crashes;
    self.become_current(spawned_stack_bounds());
    become_running(self);
    announce_start(self);
    try {
        name_os_thread(name_of(self));
        if (!get_field(self, self.java_thread, "stillborn").as<bool>()) {
            call_virtual(self, "java/lang/Thread", "run", "()V", {self.java_thread});
        }
    } catch (...) {
        make_exception_pending(self);
    }
    finish(self, true);
    discharge_os_thread(self);
    return nullptr;
}

inline std::size_t stack_size_for(thread& self, const object* java_thread) {
    constexpr std::int64_t least = 128 * kibibyte;
    const auto asked = get_field(self, java_thread, "stackSize").as<std::int64_t>();
    return asked > 0 ? static_cast<std::size_t>(std::max(asked, least)) : self.vm.settings.stack_size;
}

[[noreturn]] inline void throw_no_thread(thread& self) {
    throw_out_of_memory(self,
                        "unable to create native thread: possibly out of memory or process/resource limits reached");
}

inline void construct_thread(thread& self, const thread_identity& identity) {
    const root_cell& group = *(identity.group != nullptr ? identity.group : lifecycle_of(self.vm).main_group);
    if (identity.name) {
        object* const name = new_string(self, *identity.name);
        call_thread_method(self, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                           {self.java_thread, group, name});
    } else {
        call_thread_method(self, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V",
                           {self.java_thread, group, nullptr});
    }
}

}  // namespace threading

VMKIT_DECL void start_thread(thread& self, object* java_thread) {
    const rooted kept{self, java_thread};
    const std::size_t stack_size = threading::stack_size_for(self, kept);
    std::unique_ptr<thread> started;
    try {
        started = threading::make_listed_thread(self.vm, stack_size);
        lifecycle_of(self.vm).by_id.add(id_of_thread(self, kept), *started->control);
    } catch (const std::bad_alloc&) {
        if (started) self.vm.threads->remove(*started);
        threading::throw_no_thread(self);
    }

    thread_census& census = lifecycle_of(self.vm).census;
    const thread_role role{.is_daemon = is_daemon(self, kept), .was_started = true};
    exchange_java_thread(*started, kept);
    control_field(self, kept).store(started->control);
    library_of(self).set_thread_status(*started, thread_status::runnable);
    census.count_in(role);
    thread* const handed_over = started.release();
    if (spawn_os_thread(stack_size, threading::run_started_thread, handed_over)) return;

    started.reset(handed_over);
    lifecycle_of(self.vm).by_id.remove(id_of_thread(self, kept));
    census.count_out(role);
    status_field(self, kept).store(status_new);
    control_field(self, kept).store(nullptr);
    self.vm.threads->remove(*started);
    threading::throw_no_thread(self);
}

VMKIT_DECL thread& enrol_os_thread(runtime& vm) {
    thread& self = *threading::make_listed_thread(vm, vm.settings.stack_size).release();
    self.become_current();
    return self;
}

VMKIT_DECL void discharge_os_thread(thread& self) {
    const std::unique_ptr<thread> owned{&self};
    self.vm.threads->remove(self);
}

VMKIT_DECL void create_java_thread(thread& self, const thread_identity& identity) {
    // The constructor copies from the current thread, which is the one that it constructs.
    exchange_java_thread(self, allocate_instance(self, thread_class(self)));
    control_field(self, self.java_thread).store(self.control);
    set_field(self, self.java_thread, "priority", threading::normal_priority);
    try {
        threading::construct_thread(self, identity);
        lifecycle_of(self.vm).by_id.add(id_of_thread(self, self.java_thread), *self.control);
    } catch (...) {
        control_field(self, self.java_thread).store(nullptr);
        throw;
    }
    set_field(self, self.java_thread, "daemon", std::int32_t{identity.is_daemon});
    library_of(self).set_thread_status(self, thread_status::runnable);
    lifecycle_of(self.vm).census.count_in({.is_daemon = identity.is_daemon});
    threading::announce_start(self);
}

VMKIT_DECL bool renew_java_thread(thread& self, const thread_identity& identity) noexcept {
    bool is_alive = false;
    try {
        create_java_thread(self, identity);
        is_alive = true;
        call_virtual(self, "java/lang/ThreadGroup", "add", "(Ljava/lang/Thread;)V",
                     {get_field(self, self.java_thread, "group"), self.java_thread});
        return true;
    } catch (...) {
        self.exception = nullptr;
        if (is_alive) threading::announce_end(self, false);
        return false;
    }
}

VMKIT_DECL thread* attach_thread(runtime& vm, const thread_identity& identity) noexcept {
    if (lifecycle_of(vm).stage.load() == life_stage::ended) return nullptr;
    thread* self = nullptr;
    try {
        self = &enrol_os_thread(vm);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
    become_running(*self);
    if (!renew_java_thread(*self, identity)) {
        discharge_os_thread(*self);
        return nullptr;
    }
    become_safe(*self);
    return self;
}

VMKIT_DECL void report_uncaught_exception(thread& self) noexcept {
    if (self.exception == nullptr) return;
    try {
        object* const uncaught = take_exception(self);
        threading::call_thread_method(self, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V",
                                      {self.java_thread, uncaught});
    } catch (...) {
        make_exception_pending(self);
        if (self.host_calls == 0) forget_exit(self);
        if (due_cancellation(self) != nullptr) self.exception = nullptr;
        if (self.exception == nullptr) return;
        threading::report_failed_handler(self, class_of(take_exception(self)));
    }
}

VMKIT_DECL void end_java_thread(thread& self) noexcept { threading::finish(self, false); }

VMKIT_DECL void detach_thread(thread& self) noexcept {
    become_running(self);
    end_java_thread(self);
    discharge_os_thread(self);
}

VMKIT_DECL bool has_java_frames(thread& self) { return static_cast<bool>(stack_walk{self}); }

}  // namespace vmkit::jdk
