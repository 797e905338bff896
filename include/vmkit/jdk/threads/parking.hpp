#pragma once

#include <cstdint>

#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// Unsafe.park. `time` is in milliseconds since the epoch if `absolute`; otherwise in nanoseconds, and 0 is no limit.
void park(thread& self, bool absolute, std::int64_t time);
/// Thread.sleep.
void sleep(thread& self, std::int64_t milliseconds);

// These never collect, and do nothing for null or for a thread that is not alive.

void unpark(thread& self, object* java_thread);
/// Ends a sleep, wait or park. Java has set the thread's `interrupted` field.
void wake_interrupted(thread& self, object* java_thread);

}  // namespace vmkit::jdk
