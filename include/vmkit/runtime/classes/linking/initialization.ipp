#pragma once

#include <mutex>
#include <optional>

#include <vmkit/classfile/class_file.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/classes/linking/errors.hpp>
#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

// JVMS 5.5.
namespace vmkit {

namespace classes {

constexpr std::string_view initializer_error = "java/lang/ExceptionInInitializerError";

/// Waits for any other thread that initialises the class, and returns the state that it then had.
/// If that is `linked`, this thread is now its initialiser.
inline class_state claim_initialization(thread& self, java_class& type) {
    class_state found{};
    linking_of(self).wait_until(self, [&] {
        found = type.state.load();
        if (found == class_state::linked) {
            type.linkage->initializer = &self;
            type.state = class_state::initializing;
        }
        return found != class_state::initializing || type.linkage->initializer == &self;
    });
    return found;
}

inline void end_initialization(thread& self, java_class& type, class_state outcome) {
    linking_state& state = linking_of(self);
    const std::lock_guard lock{state.progress_mutex};
    type.linkage->initializer = nullptr;
    type.state = outcome;
    state.progress.notify_all();
}

/// What the ConstantValue attribute of a static field says.
inline std::optional<value> constant_of(thread& self, const field& declared) {
    java_class& type = *declared.holder;
    const std::uint16_t index = declared.is_static() ? type.file->constant_value(type.file->fields[declared.index]) : 0;
    if (index == 0) return std::nullopt;
    if (declared.type != basic_type::reference) return resolve_constant(self, type, index);
    return value{self.vm.jdk->intern_string(self, type.file->pool.string(index))};
}

inline void set_constant_fields(thread& self, java_class& type) {
    for (const field& each : type.fields) {
        if (const auto constant = constant_of(self, each)) {
            store_value(self, type.mirror(), each.offset, each.type, *constant);
        }
    }
}

inline void initialize_supertypes(thread& self, java_class& type) {
    if (type.is_interface() || type.super == nullptr) return;
    initialize_class(self, *type.super);
    const auto initialize_if_it_has_defaults = [&](java_class& each) {
        if (each.linkage->declares_default_methods) initialize_class(self, each);
    };
    for (java_class* direct : type.interfaces) {
        for (java_class* indirect : direct->linkage->all_interfaces) initialize_if_it_has_defaults(*indirect);
        initialize_if_it_has_defaults(*direct);
    }
}

/// Keeps a description of what was thrown, with its trace, as the cause of later errors. Failing to is no error.
inline void remember_initialization_error(thread& self, java_class& type, const rooted& thrown) {
    try {
        const std::string message = message_of(self, thrown);
        const std::string thread_name = text_of(
            self,
            call_virtual(self, "java/lang/Thread", "getName", "()Ljava/lang/String;", {self.java_thread}).reference());
        const std::string text = formatted("Exception {}{}{} [in thread \"{}\"]", class_of(thrown).external_name(),
                                           message.empty() ? "" : ": ", message, thread_name);
        java_class& error_class = boot_class(self, initializer_error);
        const rooted error{self, self.vm.jdk->new_throwable(self, error_class, text, nullptr)};
        object* const trace = ask_throwable(self, thrown, "getStackTrace", "()[Ljava/lang/StackTraceElement;");
        call_virtual(self, "java/lang/Throwable", "setStackTrace", "([Ljava/lang/StackTraceElement;)V", {error, trace});
        type.linkage->initialization_error = &type.owner->add_root(error);
    } catch (...) {
        self.exception = nullptr;
    }
}

[[noreturn]] inline void fail_initialization(thread& self, java_class& type) {
    const bool is_error = exception_is(self, "java/lang/Error");
    const rooted thrown{self, take_exception(self)};
    if (self.java_thread != nullptr) remember_initialization_error(self, type, thrown);
    end_initialization(self, type, class_state::failed);
    if (is_error) throw_object(self, thrown);
    java_class& error_class = boot_class(self, initializer_error);
    throw_object(self, construct(self, error_class, "(Ljava/lang/Throwable;)V", {thrown}));
}

}  // namespace classes

VMKIT_DECL void prepare_constant_field(thread& self, const field& exposed) {
    const java_class& holder = *exposed.holder;
    if (holder.is_initialized()) return;
    const std::optional<value> constant = classes::constant_of(self, exposed);
    const std::lock_guard lock{classes::linking_of(self).progress_mutex};
    // An initialiser that has begun may have stored another value, unless the field is an interface's.
    if (constant && (holder.state <= class_state::linked || holder.is_interface())) {
        store_value(self, holder.mirror(), exposed.offset, exposed.type, *constant);
    }
}

VMKIT_DECL void initialize_class(thread& self, java_class& type) {
    // Until its initialiser returns, each use of a class's statics comes here again.
    if (type.is_initialized() || type.linkage->initializer.load(std::memory_order_relaxed) == &self) return;
    const cancellation_shield shield{self};
    const class_owner::pin owner_pin{*type.owner};
    classes::check_native_stack(self);
    link_class(self, type);

    const class_state found = classes::claim_initialization(self, type);
    if (found == class_state::failed) {
        const root_cell* const cause = type.linkage->initialization_error;
        throw_new(self, classes::no_class_error, formatted("Could not initialize class {}", type.external_name()),
                  cause != nullptr ? *cause : nullptr);
    }
    if (found != class_state::linked) return;

    events::announce(self.vm, [&] { return events::class_initialization_start{events::name_of(type)}; });
    const events::stopwatch<events::class_initialization> initializing{self.vm};
    const auto announce = [&](bool succeeded) {
        initializing.announce([&](events::interval time) {
            return events::class_initialization{events::name_of(type), succeeded, time};
        });
    };
    try {
        classes::set_constant_fields(self, type);
        classes::initialize_supertypes(self, type);
        if (method* const initializer = type.declared_method("<clinit>", "()V")) {
            call(self, *initializer, std::span<const value>{});
        }
        announce(true);
        return classes::end_initialization(self, type, class_state::initialized);
    } catch (...) {
        make_exception_pending(self);
    }
    announce(false);
    classes::fail_initialization(self, type);
}

}  // namespace vmkit
