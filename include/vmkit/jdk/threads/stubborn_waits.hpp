#pragma once

#include <algorithm>
#include <string_view>

#include <vmkit/jdk/mirrors.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/resolution.hpp>
#include <vmkit/runtime/stack_walk.hpp>
#include <vmkit/runtime/stopping/clean_up.hpp>
#include <vmkit/runtime/stopping/landing.hpp>
#include <vmkit/runtime/stopping/stops.hpp>

/// The waits of java.util.concurrent that answer an interrupt by parking again. A stop takes the thread out of one as
/// its interruptible twin would. Where the library itself is the caller it counts on a return, so the wait goes on.
namespace vmkit::jdk::stubborn_waits {

struct wait {
    std::string_view class_name;
    std::string_view name;
    /// Of the Thread's `parkBlocker`.
    std::string_view blocker_class;
};

inline constexpr std::string_view synchronizer = "java/util/concurrent/locks/AbstractQueuedSynchronizer";

inline constexpr wait known[] = {
    {"java/util/concurrent/locks/ReentrantLock", "lock", synchronizer},
    {"java/util/concurrent/locks/ReentrantReadWriteLock$ReadLock", "lock", synchronizer},
    {"java/util/concurrent/locks/ReentrantReadWriteLock$WriteLock", "lock", synchronizer},
    {"java/util/concurrent/Semaphore", "acquireUninterruptibly", synchronizer},
    {synchronizer, "acquire", synchronizer},
    {synchronizer, "acquireShared", synchronizer},
    {"java/util/concurrent/CompletableFuture", "join", "java/util/concurrent/CompletableFuture$Signaller"},
    {"java/util/concurrent/Phaser", "awaitAdvance", "java/util/concurrent/Phaser$QNode"},
    {"java/util/concurrent/Phaser", "arriveAndAwaitAdvance", "java/util/concurrent/Phaser$QNode"},
};

/// The one that application code, or else the host, has called. Null if it has called something else.
inline const wait* find_called(const thread& self) {
    const method* called = nullptr;
    for (stack_walk walk{self}; walk && !is_application_code(walk.running()); ++walk) called = &walk.running();
    if (called == nullptr) return nullptr;
    const wait* const found = std::ranges::find_if(known, [&](const wait& each) {
        return each.name == called->name() && each.class_name == called->holder->name();
    });
    return found != std::end(known) ? found : nullptr;
}

inline java_class* superclass_named(java_class* type, std::string_view name) {
    while (type != nullptr && type->name() != name) type = type->super;
    return type;
}

/// Returns false if the thread has no node in the queue.
inline bool leave_queue(thread& self, java_class& type, object* queue) {
    object* node = get_field(self, queue, "tail").reference();
    while (node != nullptr && get_field(self, node, "waiter").reference() != self.java_thread) {
        node = get_field(self, node, "prev").reference();
    }
    if (node == nullptr) return false;
    constexpr std::string_view descriptor = "(Ljava/util/concurrent/locks/AbstractQueuedSynchronizer$Node;ZZ)I";
    call(self, *find_method(type, "cancelAcquire", descriptor), {queue, node, false, false});
    return true;
}

/// For a thread that is about to park. Throws if a stop is due and may end this wait.
inline void land_stop(thread& self) {
    if (due_stop(self) == nullptr || stopping::is_cleaning_up(self, self.top_frame)) return;
    const wait* const called = find_called(self);
    object* const blocker = get_field(self, self.java_thread, "parkBlocker").reference();
    if (called == nullptr || blocker == nullptr) return;
    java_class* const type = superclass_named(&class_of(blocker), called->blocker_class);
    if (type == nullptr) return;

    if (called->blocker_class != synchronizer) {
        set_field(self, blocker, "thread", nullptr);
    } else if (!leave_queue(self, *type, blocker)) {
        return;
    }
    set_field(self, self.java_thread, "parkBlocker", nullptr);
    throw_stop(self);
}

}  // namespace vmkit::jdk::stubborn_waits
