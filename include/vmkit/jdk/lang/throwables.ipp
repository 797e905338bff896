#pragma once

#include <cstdio>
#include <cstdlib>

#include <vmkit/jdk/lang/exception_aside.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/lang/throwables.hpp>
#include <vmkit/jdk/process/out_of_memory_actions.hpp>
#include <vmkit/jdk/stack/backtrace.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::jdk {

namespace detail {

/// By Throwable's own field, since a subclass may declare another of the same name.
inline void set_throwable_field(thread& self, object* throwable, std::string_view name, object* stored) {
    store_reference(self, throwable, field_named(*self.vm.core.throwable_class, name).offset, stored);
}

/// A throwable on which no constructor has run. The library accepts one: it has no cause, and suppresses nothing.
inline object* bare_throwable(thread& self, java_class& type, std::string_view message) {
    const rooted text{self, message.empty() ? nullptr : new_string(self, message)};
    object* const throwable = allocate_instance(self, type);
    set_throwable_field(self, throwable, "detailMessage", text);
    return throwable;
}

inline object* traced_bare_throwable(thread& self, java_class& type, std::string_view message) {
    const rooted throwable{self, bare_throwable(self, type, message)};
    fill_in_backtrace(self, throwable);
    return throwable;
}

[[noreturn]] inline void fail_to_boot_for_lack_of(std::string_view resource) {
    std::printf("Error occurred during initialization of VM\njava.lang.OutOfMemoryError: %.*s\n",
                static_cast<int>(resource.size()), resource.data());
    std::fflush(stdout);
    std::_Exit(1);
}

}  // namespace detail

VMKIT_DECL void throwable_reserve::prepare(thread& self) {
    java_class& out_of_memory = boot_class(self, "java/lang/OutOfMemoryError");
    initialize_class(self, out_of_memory);
    initialize_class(self, boot_class(self, "java/lang/StackOverflowError"));

    for (std::size_t index = 0; index != resources.size(); ++index) {
        shared_[index] = detail::bare_throwable(self, out_of_memory, resources[index]);
    }
    for (root_cell& error : with_room_for_trace_) {
        error = detail::bare_throwable(self, out_of_memory, {});
        reserve_backtrace(self, error);
    }
    prepared_.store(true, std::memory_order_release);
}

VMKIT_DECL object* throwable_reserve::out_of_memory_error(thread& self, std::string_view resource) {
    if (!is_prepared()) detail::fail_to_boot_for_lack_of(resource);
    for (std::size_t index = 0; index != resources.size(); ++index) {
        if (resources[index] == resource) return reserved_error(self, shared_[index]);
    }
    try {
        return detail::traced_bare_throwable(self, class_of(shared_.front()), resource);
    } catch (const java_exception&) {
        return take_exception(self);
    }
}

VMKIT_DECL object* throwable_reserve::reserved_error(thread& self, object* shared) {
    const std::size_t index = next_with_room_.fetch_add(1, std::memory_order_relaxed);
    if (index >= with_room_for_trace_.size()) return shared;

    object* const error = std::exchange(with_room_for_trace_[index], nullptr);
    detail::set_throwable_field(self, error, "detailMessage", get_field(self, shared, "detailMessage").reference());
    fill_in_reserved_backtrace(self, error);
    return error;
}

VMKIT_DECL void throwable_reserve::visit_roots(root_visitor visit) {
    for (root_cell& error : shared_) {
        if (error != nullptr) visit(error);
    }
    for (root_cell& error : with_room_for_trace_) {
        if (error != nullptr) visit(error);
    }
}

VMKIT_DECL object* construct_throwable(thread& self, java_class& type, object* message) {
    if (message == nullptr) return construct(self, type, "()V");
    return construct(self, type, "(Ljava/lang/String;)V", {message});
}

VMKIT_DECL object* library17::new_throwable(thread& self, java_class& type, std::string_view message, object* cause) {
    const rooted kept_cause{self, cause};
    const exception_aside aside{self};
    rooted throwable{self};

    constexpr std::string_view wrapping = "(Ljava/lang/Throwable;)V";
    if (!throwables->is_prepared()) {
        link_class(self, type);
        throwable = detail::traced_bare_throwable(self, type, message);
    } else if (cause != nullptr && message.empty() && type.declared_method("<init>", wrapping) != nullptr) {
        return construct(self, type, wrapping, {kept_cause});
    } else {
        throwable = construct_throwable(self, type, message.empty() ? nullptr : new_string(self, message));
    }
    if (kept_cause.get() != nullptr) detail::set_throwable_field(self, throwable, "cause", kept_cause);
    return throwable;
}

VMKIT_DECL object* library17::out_of_memory_error(thread& self, std::string_view resource) {
    if (out_of_memory_actions::apply_to(resource)) {
        if (!vm.settings.on_out_of_memory.empty() && !throwables->has_run_command.exchange(true)) {
            out_of_memory_actions::run_command(self, resource);
        }
        if (vm.settings.exit_on_out_of_memory || vm.settings.crash_on_out_of_memory) {
            out_of_memory_actions::end_process(self, resource);
        }
    }
    return throwables->out_of_memory_error(self, resource);
}

VMKIT_DECL object* library17::stack_overflow_error(thread& self) {
    try {
        return detail::traced_bare_throwable(self, boot_class(self, "java/lang/StackOverflowError"), {});
    } catch (const java_exception&) {
        return take_exception(self);
    }
}

}  // namespace vmkit::jdk
