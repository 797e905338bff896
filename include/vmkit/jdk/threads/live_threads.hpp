#pragma once

#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/runtime/thread_registry.hpp>
#include <vmkit/runtime/threads/java_thread.hpp>

namespace vmkit::jdk {

/// Calls `visit(thread&, object* java_thread)` for the threads that Java sees as alive. The list of threads is held,
/// but they may be running, so that by then a thread's own `java_thread` may be another. Never collects.
void for_each_live_thread(thread& self, auto visit) {
    self.vm.threads->for_each([&](thread& candidate) {
        // A thread that is being attached is still new, and its constructor may not have run.
        object* const java_thread = observe_java_thread(candidate);
        if (control_of(self, java_thread) != nullptr && status_field(self, java_thread).load() != status_new) {
            visit(candidate, java_thread);
        }
    });
}

}  // namespace vmkit::jdk
