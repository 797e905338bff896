#pragma once

#include <vmkit/code/body.hpp>
#include <vmkit/interpreter/deoptimization.hpp>
#include <vmkit/interpreter/exit_reason.hpp>
#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/classes/linking/access.hpp>
#include <vmkit/runtime/classes/linking/resolution.hpp>
#include <vmkit/runtime/events/listeners.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/site_format.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/ports/executor.hpp>
#include <vmkit/runtime/ports/speculation.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit::interpreter {

namespace detail {

/// If the class that a handler catches cannot be resolved, that error takes the place of the exception.
inline bool catches(thread& self, java_class& holder, const code::handler& candidate, rooted& exception) {
    if (candidate.catch_type_index == 0) return true;
    try {
        const java_class& caught = resolve_class(self, holder, candidate.catch_type_index);
        return is_instance(exception, caught);
    } catch (...) {
        make_exception_pending(self);
        exception = take_exception(self);
        return false;
    }
}

inline code::code_pointer find_handler(thread& self, frame& running, rooted& exception) {
    const frame::frame_position position = running.position();
    if (position.pc == nullptr || position.running->body->handler_count == 0) return nullptr;
    const code::body& body = *position.running->body;
    const code::origin thrower = body.origin_of(position.pc);
    for (const code::handler& candidate : body.handlers()) {
        if (!candidate.covers(thrower) || !catches(self, *position.running->holder, candidate, exception)) continue;
        if (!self.is_cancelling.load(std::memory_order_relaxed) || admit_handler(self, running, candidate.offset)) {
            return body.start + candidate.offset;
        }
    }
    return nullptr;
}

/// Whether the caller looks for an exception when it is returned to. A cancellation must ask `admit_handler`.
inline bool takes_exception(const thread& self, frame& caller) {
    if (caller.is_entry()) return true;
    return caller.is_optimized() && sites::site_of(caller).takes_exception() &&
           !self.is_cancelling.load(std::memory_order_relaxed);
}

inline void announce_abrupt_exit(thread& self, frame& left) {
    if (left.position().pc == nullptr) return;  // It was never entered.
    events::announce(self.vm, [&] { return events::method_exit{events::name_of(*left.position().running), true}; });
}

inline std::string cast_message(const java_class& actual, const java_class& wanted) {
    return formatted("class {} cannot be cast to class {} ({})", actual.external_name(), wanted.external_name(),
                     describe_origins(actual, wanted));
}

}  // namespace detail

VMKIT_DECL bool unwind(thread& self) {
    rooted exception{self, take_exception(self)};
    // Throwing and catching can make a cycle with no loop instruction in it.
    if (self.stack_limit.load(std::memory_order_relaxed) == thread::poll_requested) poll_safepoint(self);
    for (frame* running = self.top_frame;; running = running->caller) {
        if (running->is_optimized()) {
            if (!may_catch(*running, exception)) {
                discard_frame(self, *running);
            } else {
                self.vm.code->speculating->note_catch(self, *running);
                if (!deoptimize(self, *running, nullptr, "it may catch an exception")) exception = take_exception(self);
            }
            running = self.top_frame;
        }
        set_top_frame(self, *running);
        const code::code_pointer handler = detail::find_handler(self, *running, exception);
        if (handler != nullptr) running->position().pc = handler;
        if (handler == nullptr && self.vm.method_entry_trap != nullptr) detail::announce_abrupt_exit(self, *running);
        if (handler != nullptr || detail::takes_exception(self, *running->caller)) {
            self.exception = exception;
            return handler != nullptr;
        }
    }
}

VMKIT_DECL object* exception_for_exit(thread& self) {
    const exit_note note = self.last_exit;
    const auto make = [&self](std::string_view class_name, std::string_view message) {
        return self.vm.jdk->new_throwable(self, boot_class(self, class_name), message, nullptr);
    };
    switch (note.reason) {
    case exit_reason::divide_by_zero: return make("java/lang/ArithmeticException", "/ by zero");
    case exit_reason::bad_index:
        return make(
            "java/lang/ArrayIndexOutOfBoundsException",
            formatted("Index {} out of bounds for length {}", static_cast<std::int32_t>(note.first), note.second));
    case exit_reason::bad_cast:
        return make("java/lang/ClassCastException",
                    detail::cast_message(*pointer_at<java_class>(note.first), *pointer_at<java_class>(note.second)));
    case exit_reason::bad_array_store:
        return make("java/lang/ArrayStoreException", pointer_at<java_class>(note.first)->external_name());
    default: return make("java/lang/NullPointerException", {});
    }
}

}  // namespace vmkit::interpreter
