#pragma once

#include <atomic>

#include <vmkit/runtime/threads/thread.hpp>

/// A thread's java.lang.Thread changes as it attaches and as continuations come and go, while whoever holds the list
/// of threads may look. The thread itself, and one that has stopped the world, read the member directly.
namespace vmkit {

/// Returns the earlier one.
inline object* exchange_java_thread(thread& changed, object* java_thread) {
    object* const earlier = changed.java_thread;
    std::atomic_ref{changed.java_thread}.store(java_thread, std::memory_order_release);
    return earlier;
}

inline object* observe_java_thread(thread& other) {
    return std::atomic_ref{other.java_thread}.load(std::memory_order_acquire);
}

}  // namespace vmkit
