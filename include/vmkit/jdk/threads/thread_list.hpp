#pragma once

#include <span>
#include <vector>

#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// Null unless the thread is alive. Another thread can end at any moment, so its record may be used only while the
/// list of threads is held or the world is stopped. Never collects.
thread* thread_of_object(thread& self, object* java_thread);

/// The threads that Java sees as alive. The world is stopped. Never collects.
std::vector<thread*> live_threads(thread& self);

/// A new Thread[]. The world is stopped.
object* thread_array(thread& self, std::span<thread* const> members);
/// A new Thread[] of the live threads.
object* all_threads(thread& self);

/// For a Thread[], a StackTraceElement[][] of one moment, with null for each thread that is not alive. It stops
/// the world only for more than one thread.
object* stack_traces_of(thread& self, object* java_threads);

}  // namespace vmkit::jdk
