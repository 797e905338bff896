#pragma once

#include <vmkit/jdk/stack/stack_traces.hpp>
#include <vmkit/jdk/threads/live_threads.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit::jdk {

VMKIT_DECL thread* thread_of_object(thread& self, object* java_thread) {
    const thread_control* const control = control_of(self, java_thread);
    return control == nullptr ? nullptr : control->owner.load();
}

VMKIT_DECL std::vector<thread*> live_threads(thread& self) {
    std::vector<thread*> live;
    for_each_live_thread(self, [&](thread& each, object*) { live.push_back(&each); });
    return live;
}

VMKIT_DECL object* thread_array(thread& self, std::span<thread* const> members) {
    const java_class& array_class = *thread_class(self).array_class;
    object* const array = allocate_array(self, array_class, static_cast<std::int32_t>(members.size()));
    for (std::size_t index = 0; index < members.size(); ++index) {
        store_element(self, array, index, members[index]->java_thread);
    }
    return array;
}

VMKIT_DECL object* all_threads(thread& self) {
    object* array = nullptr;
    stop_the_world(self, [&] { array = thread_array(self, live_threads(self)); });
    return array;
}

VMKIT_DECL java_class& prepare_stack_traces(thread& self) { return class_of(stack_trace_of(self, self, 1)); }

VMKIT_DECL object* stack_traces_of(thread& self, object* java_threads) {
    const rooted threads{self, require_non_null(self, java_threads)};
    const std::int32_t count = length_of(self, threads);
    const rooted traces{self, allocate_array(self, array_class_of(self, prepare_stack_traces(self)), count)};
    stop_the_world(self, [&] {
        for (std::int32_t index = 0; index < count; ++index) {
            thread* const walked = thread_of_object(self, load_element(self, threads, index));
            object* const trace = walked == nullptr ? nullptr : stack_trace_of(self, *walked, -1);
            store_element(self, traces, index, trace);
        }
    });
    return traces;
}

}  // namespace vmkit::jdk
