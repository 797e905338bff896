#pragma once

#include <algorithm>
#include <cstdio>
#include <new>
#include <optional>
#include <utility>

#include <vmkit/jdk/boot/boot.hpp>
#include <vmkit/jdk/boot/lifecycle.hpp>
#include <vmkit/jdk/embedding.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/process/guest_exits.hpp>
#include <vmkit/jdk/process/shutdown.hpp>
#include <vmkit/jdk/process/string_array.hpp>
#include <vmkit/jdk/settings/command_line.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_life.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/cancellation/call_limit.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/events/console.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace vmkit::jdk {
namespace embedding {

constexpr int failure = 1;

inline int complain(const runtime& vm, std::string_view message) {
    print_to(stderr, vm.settings.hooks, formatted("Error: {}\n", message));
    return failure;
}

inline object* system_class_loader(thread& self) {
    return call_static(self, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;").reference();
}

/// Null after a message.
inline java_class* load_main_class(thread& self, std::string_view class_name) {
    std::string name = modified_utf8::from_utf8(class_name);
    std::replace(name.begin(), name.end(), '.', '/');
    try {
        java_class& type = load_class(self, loader_of(self, system_class_loader(self)), name);
        link_class(self, type);
        return &type;
    } catch (const java_exception&) {
        const value cause =
            call_virtual(self, "java/lang/Object", "toString", "()Ljava/lang/String;", {take_exception(self)});
        complain(self.vm, formatted("Could not find or load main class {}\nCaused by: {}", class_name,
                                    modified_utf8::to_utf8(text_of(self, require_non_null(self, cause.reference())))));
        return nullptr;
    }
}

inline int call_main(thread& self, std::string_view class_name, std::span<const std::string> arguments) {
    object* const context_loader = system_class_loader(self);
    set_field(self, self.java_thread, "contextClassLoader", context_loader);

    java_class* const type = load_main_class(self, class_name);
    if (type == nullptr) return failure;
    method* const main = find_method(*type, "main", "([Ljava/lang/String;)V");
    if (main == nullptr || !main->is_public() || !main->is_static()) {
        return complain(self.vm, formatted("Main method not found in class {}, please define the main method as:\n   "
                                           "public static void main(String[] args)",
                                           class_name));
    }
    initialize_class(self, *type);
    call(self, *main, {new_string_array(self, arguments)});
    return 0;
}

inline int run_and_report(thread& self, std::string_view class_name, std::span<const std::string> arguments) {
    try {
        return call_main(self, class_name, arguments);
    } catch (...) {
        make_exception_pending(self);
        if (deliver_due_cancellation(self) != nullptr) self.exception = nullptr;
        report_uncaught_exception(self);
        return failure;
    }
}

/// Returns whether the OS thread has a new Java thread, with the old one's name and context loader.
inline bool replace_java_thread(thread& self) {
    const std::string name = text_of(self, get_field(self, self.java_thread, "name").reference());
    const rooted context_loader{self, get_field(self, self.java_thread, "contextClassLoader").reference()};
    const thread_identity identity{.name = name, .is_daemon = is_daemon(self, self.java_thread)};
    end_java_thread(self);
    if (!renew_java_thread(self, identity)) return false;
    set_field(self, self.java_thread, "contextClassLoader", context_loader);
    return true;
}

/// Runs `main` as a call that an exit ends, on its own thread or another.
inline int run_until_exit(thread& self, exit_listeners::main_run& run, function_ref<int()> body) {
    const running_scope running{self};
    call_limit limit{self};
    run.set_limit(&limit);
    ++self.host_calls;
    const int status = body();
    run.set_limit(nullptr);
    if (const std::optional<int> asked = end_exit(self)) run.set_status(*asked);
    --self.host_calls;
    return status;
}

/// Returns false if a limit of the caller's or the VM's closing ended the wait.
inline bool await_other_threads(lifecycle& life, const exit_listeners::main_run& run) {
    bool has_ended = false;
    const auto is_over = [&](const thread_counts& now) {
        has_ended = now.started_non_daemons == 0 || run.status();
        return has_ended || is_closing(life.vm);
    };
    thread* const self = thread::current();
    if (self == nullptr || self->innermost_limit == nullptr) {
        life.census.await(is_over);
        return has_ended;
    }
    constexpr std::chrono::milliseconds period{10};
    while (!life.census.await_for(period, is_over)) {
        const running_scope running{*self};
        if (deliver_due_cancellation(*self) != nullptr) return false;
    }
    return has_ended;
}

/// Ends the Java thread that ran `main`, as the launcher does: others may be waiting to join it.
/// A thread that the host had attached stays so, as a new Java thread of the same name.
inline void retire_main_thread(thread& self, bool was_attached) {
    become_running(self);
    ++self.host_calls;  // So that the VM's closing does not block the thread for ever.
    if (!was_attached) end_java_thread(self);
    const bool stays = (was_attached && replace_java_thread(self)) || is_closed(self.vm);
    --self.host_calls;
    if (stays) {
        become_safe(self);
    } else {
        discharge_os_thread(self);
    }
}

}  // namespace embedding

VMKIT_DECL options complete_options(options given) {
    require_bootable_process();
    return resolve_options(std::move(given));
}

VMKIT_DECL std::optional<int> run_main(runtime& vm, std::string_view class_name,
                                       std::span<const std::string> arguments) {
    lifecycle& life = lifecycle_of(vm);
    if (life.stage.load() != life_stage::running) return embedding::complain(vm, "The Java VM has been shut down");
    thread* self = thread::current();
    const bool was_attached = self != nullptr;
    if (!was_attached) self = attach_thread(vm, {.name = "main"});
    if (self == nullptr) return embedding::complain(vm, "Not enough memory to attach this thread to the Java VM");

    exit_listeners::main_run run{*life.exits};
    const int status =
        embedding::run_until_exit(*self, run, [&] { return embedding::run_and_report(*self, class_name, arguments); });
    if (is_closing(vm)) return run.status();
    // Called from a native method, this is no program's end: the threads to wait for may be waiting for this one.
    if (has_java_frames(*self)) return run.status().value_or(status);
    embedding::retire_main_thread(*self, was_attached);
    if (embedding::await_other_threads(life, run)) return run.status().value_or(status);
    return is_closing(vm) ? std::nullopt : std::optional{embedding::failure};
}

VMKIT_DECL void set_exit_callback(runtime& vm, std::function<void(int)> callback) {
    lifecycle_of(vm).exits->set_callback(std::move(callback));
}

VMKIT_DECL void shut_down(runtime& vm) {
    life_stage expected = life_stage::running;
    if (!lifecycle_of(vm).stage.compare_exchange_strong(expected, life_stage::shutting_down)) return;

    thread* self = thread::current();
    if (self == nullptr) self = attach_thread(vm, {.name = "DestroyJavaVM"});
    const bool can_run_java = self != nullptr;
    if (!can_run_java) {
        try {
            self = &enrol_os_thread(vm);
            embedding::complain(vm, "The heap is too full to run the shutdown hooks");
        } catch (const std::bad_alloc&) {
            std::fputs("Error: There is no native memory to run the shutdown hooks\n", stderr);
            if (self == nullptr) return;
        }
    }
    become_running(*self);
    if (can_run_java) run_shutdown_hooks(*self);
    end_vm(*self);
}

}  // namespace vmkit::jdk
