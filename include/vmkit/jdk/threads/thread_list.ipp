#pragma once

#include <optional>
#include <vector>

#include <vmkit/jdk/jni/handle_scope.hpp>
#include <vmkit/jdk/stack/stack_traces.hpp>
#include <vmkit/jdk/threads/live_threads.hpp>
#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/jdk/threads/thread_list.hpp>
#include <vmkit/runtime/classes/definition/class_loading.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/objects/rooted.hpp>
#include <vmkit/runtime/threads/handshake.hpp>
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

VMKIT_DECL object* stack_traces_of(thread& self, object* java_threads) {
    const rooted threads{self, require_non_null(self, java_threads)};
    const std::int32_t count = length_of(self, threads);
    const auto thread_at = [&](std::int32_t index) {
        return thread_of_object(self, load_element(self, threads, index));
    };

    const jni::handle_scope scope{self};
    std::vector<std::optional<std::vector<traced_frame>>> stacks(count);
    if (count == 1) {
        find_and_handshake(
            self.vm, [&] { return thread_at(0); },
            [&](thread& walked) { stacks[0] = visible_frames(self, walked, -1); });
    } else {
        stop_the_world(self, [&] {
            for (std::int32_t index = 0; index < count; ++index) {
                if (const thread* const walked = thread_at(index)) stacks[index] = visible_frames(self, *walked, -1);
            }
        });
    }

    java_class& trace_class = array_class_of(self, boot_class(self, "java/lang/StackTraceElement"));
    const rooted traces{self, allocate_array(self, array_class_of(self, trace_class), count)};
    for (std::int32_t index = 0; index < count; ++index) {
        object* const trace = stacks[index] ? new_stack_trace(self, *stacks[index]) : nullptr;
        store_element(self, traces, index, trace);
    }
    return traces;
}

}  // namespace vmkit::jdk
