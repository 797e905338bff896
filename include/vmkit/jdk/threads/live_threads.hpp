#pragma once

#include <vmkit/jdk/threads/thread_fields.hpp>
#include <vmkit/runtime/threads/java_thread.hpp>
#include <vmkit/runtime/threads/thread_registry.hpp>

namespace vmkit::jdk {

/// The java.lang.Thread that a listed thread runs as, if Java sees that as alive; otherwise null. The thread may be
/// running, so that by the time the caller looks, its own `java_thread` may be another. Never collects.
inline object* live_java_thread(thread& self, thread& listed) {
    // A thread that is being attached is still new, and its constructor may not have run.
    object* const java_thread = observe_java_thread(listed);
    const bool is_alive =
        control_of(self, java_thread) != nullptr && status_field(self, java_thread).load() != status_new;
    return is_alive ? java_thread : nullptr;
}

/// Calls `visit(thread&, object* java_thread)` for each thread that has a `live_java_thread`. The list of threads is
/// held.
void for_each_live_thread(thread& self, auto visit) {
    self.vm.threads->for_each([&](thread& candidate) {
        if (object* const java_thread = live_java_thread(self, candidate)) visit(candidate, java_thread);
    });
}

}  // namespace vmkit::jdk
