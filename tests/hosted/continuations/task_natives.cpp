#include "task_natives.hpp"

#include <thread>

#include <vmkit/jdk/compile_control.hpp>
#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/lang/strings.hpp>
#include <vmkit/jdk/threads/own_thread.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/continuations/registry.hpp>
#include <vmkit/runtime/continuations/suspension.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/locks/monitors.hpp>
#include <vmkit/runtime/native_binding.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace task_natives {

using namespace vmkit;

continuation& task_in(const value* arguments) { return *arguments[0].as<continuation*>(); }

method& run_method(thread& self) {
    return *self.top_frame->position().running->holder->declared_method(
        "run", "(Ljava/util/function/Supplier;)Ljava/lang/Object;");
}

value create(thread& self, value* /*arguments*/) { return value::from_bits(address_of(new continuation{self.vm})); }

value give_thread(thread& self, value* arguments) {
    jdk::give_own_thread(self, task_in(arguments));
    return {};
}

value start(thread& self, value* arguments) {
    return task_in(arguments).start(self, run_method(self), {arguments[1]}).value_or(nullptr);
}

value resume(thread& self, value* arguments) { return task_in(arguments).resume(self, arguments[1]).value_or(nullptr); }

value resume_throwing(thread& self, value* arguments) {
    return task_in(arguments).resume_throwing(self, arguments[1].reference()).value_or(nullptr);
}

value stage(thread& /*self*/, value* arguments) { return static_cast<std::int32_t>(task_in(arguments).state()); }

value destroy(thread& /*self*/, value* arguments) {
    delete &task_in(arguments);
    return {};
}

value destroy_elsewhere(thread& self, value* arguments) {
    const continuation* const abandoned = &task_in(arguments);
    const safe_scope safe{self};
    std::thread{[abandoned] { delete abandoned; }}.join();
    return {};
}

value ask_pin(thread& self, value* /*arguments*/) { return static_cast<std::int32_t>(why_pinned(self)); }

value just_suspend(thread& self, value* /*arguments*/) {
    suspend(self);
    return {};
}

value suspend_or(thread& self, value* arguments) { return try_suspend(self) == pin::none ? value{} : arguments[0]; }

value suspend_and_throw(thread& self, value* arguments) {
    suspend(self);
    throw_object(self, arguments[0].reference());
}

value call_through_cpp(thread& self, value* arguments) { return call(self, run_method(self), {arguments[0]}); }

template <void (*Operation)(thread&, object*)>
value on_monitor(thread& self, value* arguments) {
    Operation(self, arguments[0].reference());
    return {};
}

value optimized_frames(thread& self, value* /*arguments*/) {
    std::int32_t count = 0;
    for (frame* each = self.top_frame; each != self.mounted->entry; each = each->caller) {
        if (each->is_optimized()) ++count;
    }
    return count;
}

/// Whether a frame of optimised code is sure to stay one.
value optimizes(thread& self, value* /*arguments*/) {
    const options& settings = self.vm.settings;
    return std::int32_t{self.vm.code->speculating != nullptr && !settings.stress_deopt};
}

template <bool (*Operation)(runtime&, const jdk::method_name&)>
value on_method(thread& self, value* arguments) {
    Operation(self.vm, {jdk::text_of(self, arguments[0].reference()), jdk::text_of(self, arguments[1].reference())});
    return {};
}

value unsettled(thread& self, value* /*arguments*/) {
    return static_cast<std::int64_t>(self.vm.continuations->unsettled_count());
}

struct named_native final : native_binding {
    named_native(std::string_view its_name, builtin its_function) : name{its_name}, function{its_function} {}

    value call(thread& self, value* arguments) override { return function(self, arguments); }

    std::string_view name;
    builtin function;
};

}  // namespace task_natives

void bind_task_natives() {
    using namespace task_natives;
    using namespace vmkit;
    static named_native natives[] = {{"create", create},
                                     {"giveThread", give_thread},
                                     {"start", start},
                                     {"resume", resume},
                                     {"resumeThrowing", resume_throwing},
                                     {"stage", stage},
                                     {"destroy", destroy},
                                     {"destroyElsewhere", destroy_elsewhere},
                                     {"pin", ask_pin},
                                     {"suspend", just_suspend},
                                     {"suspendSynchronized", just_suspend},
                                     {"suspendOr", suspend_or},
                                     {"suspendAndThrow", suspend_and_throw},
                                     {"callThroughCpp", call_through_cpp},
                                     {"enterUnscoped", on_monitor<enter_unscoped_monitor>},
                                     {"exitUnscoped", on_monitor<exit_unscoped_monitor>},
                                     {"optimizedFrames", optimized_frames},
                                     {"optimizes", optimizes},
                                     {"compile", on_method<jdk::compile_method>},
                                     {"revert", on_method<jdk::revert_method>},
                                     {"unsettled", unsettled}};
    thread& self = *thread::current();
    const running_scope running{self};
    const value finder =
        call_static(self, "java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;");
    for (method& each : load_class(self, jdk::loader_of(self, finder.reference()), "Task").methods) {
        for (named_native& native : natives) {
            if (each.is_native() && each.name() == native.name) native.bind_to(each);
        }
    }
}
