#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include <vmkit/jdk/lang/mirrors.hpp>
#include <vmkit/jdk/process/library_methods.hpp>
#include <vmkit/runtime/calls.hpp>
#include <vmkit/runtime/cancellation/cancellation.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/cancellation/clean_up.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>
#include <vmkit/runtime/objects/rooted.hpp>

/// The waits of java.util.concurrent that answer an interrupt by parking again. A cancellation takes the thread out of
/// one as its interruptible twin would. Where the library itself is the caller it counts on a return, so the wait goes
/// on.
namespace vmkit::jdk::stubborn_waits {

inline constexpr std::string_view synchronizer = "java/util/concurrent/locks/AbstractQueuedSynchronizer";
inline constexpr std::string_view condition = "java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject";
inline constexpr std::string_view stamped_lock = "java/util/concurrent/locks/StampedLock";
inline constexpr std::string_view signaller = "java/util/concurrent/CompletableFuture$Signaller";
inline constexpr std::string_view phaser_node = "java/util/concurrent/Phaser$QNode";
inline constexpr std::string_view task = "java/util/concurrent/ForkJoinTask";

inline java_class* superclass_named(java_class* type, std::string_view name) {
    while (type != nullptr && type->name() != name) type = type->super;
    return type;
}

/// The calling thread's, in a list of nodes. Null if it has none there.
inline object* own_node(thread& self, object* first, std::string_view link) {
    object* node = first;
    while (node != nullptr && get_field(self, node, "waiter").reference() != self.java_thread) {
        node = get_field(self, node, link).reference();
    }
    return node;
}

inline value call_named(thread& self, java_class& type, std::string_view name, std::initializer_list<value> arguments) {
    return call(self, *std::ranges::find(type.methods, name, &method::name), arguments);
}

// Each takes the thread out of a wait for `blocker`, a `type`. It returns whether the thread may then throw.

inline bool leave_synchronizer(thread& self, java_class& type, object* blocker) {
    object* const node = own_node(self, get_field(self, blocker, "tail").reference(), "prev");
    if (node != nullptr) call_named(self, type, "cancelAcquire", {blocker, node, false, false});
    return node != nullptr;
}

/// Readers that come one after another share a place in the queue, as the "cowaiters" of the first.
inline bool leave_stamped_lock(thread& self, java_class& type, object* blocker) {
    object* const tail = get_field(self, blocker, "tail").reference();
    if (object* const node = own_node(self, tail, "prev")) {
        call_named(self, type, "cancelAcquire", {blocker, node, false});
        return true;
    }
    for (object* leader = tail; leader != nullptr; leader = get_field(self, leader, "prev").reference()) {
        if (!class_of(leader).name().ends_with("$ReaderNode")) continue;
        if (object* const node = own_node(self, leader, "cowaiters")) {
            call_named(self, type, "cancelCowaiter", {blocker, node, leader, false});
            return true;
        }
    }
    return false;
}

/// The caller counts on having the lock again. So the thread signals itself: a condition may wake it for no reason.
inline bool leave_condition(thread& self, java_class& /*type*/, object* blocker) {
    constexpr std::int32_t awaits_signal = 2;
    const rooted queue{self, get_field(self, blocker, "this$0").reference()};
    const rooted node{self, own_node(self, get_field(self, blocker, "firstWaiter").reference(), "nextWaiter")};
    if (node.get() == nullptr) return false;
    const value status = call_named(self, *class_of(node).super, "getAndUnsetStatus", {node, awaits_signal});
    if ((status.as<std::int32_t>() & awaits_signal) != 0) {
        call_named(self, *superclass_named(&class_of(queue), synchronizer), "enqueue", {queue, node});
    }
    return false;
}

inline bool leave_waiter_node(thread& self, java_class& /*type*/, object* blocker) {
    set_field(self, blocker, "thread", nullptr);
    return true;
}

/// The task's end will unpark the thread, which does no harm. But a pool counts its workers that are blocked.
inline bool leave_task(thread& self, java_class& /*type*/, object* /*blocker*/) {
    return superclass_named(&class_of(self.java_thread), "java/util/concurrent/ForkJoinWorkerThread") == nullptr;
}

struct wait {
    /// What application code, or else the host, has called.
    library_methods called;
    /// Of the Thread's `parkBlocker`.
    std::string_view blocker_class;
    bool (*leave)(thread& self, java_class& type, object* blocker);
};

inline constexpr wait known[] = {
    {{"java/util/concurrent/locks/Reentrant", "lock"}, synchronizer, leave_synchronizer},
    {{"java/util/concurrent/Semaphore", "acquireUninterruptibly"}, synchronizer, leave_synchronizer},
    {{synchronizer, "acquire"}, synchronizer, leave_synchronizer},
    {{synchronizer, "acquireShared"}, synchronizer, leave_synchronizer},
    {{condition, "awaitUninterruptibly"}, condition, leave_condition},
    {{stamped_lock, "readLock"}, stamped_lock, leave_stamped_lock},
    {{stamped_lock, "writeLock"}, stamped_lock, leave_stamped_lock},
    {{stamped_lock, "lock"}, stamped_lock, leave_stamped_lock},
    {{"java/util/concurrent/CompletableFuture", "join"}, signaller, leave_waiter_node},
    {{"java/util/concurrent/Phaser", "awaitAdvance"}, phaser_node, leave_waiter_node},
    {{"java/util/concurrent/Phaser", "arriveAndAwaitAdvance"}, phaser_node, leave_waiter_node},
    {{task, "join"}, task, leave_task},
    {{task, "quietlyJoin"}, task, leave_task},
    {{task, "invokeAll"}, task, leave_task},
    {{"java/util/concurrent/ForkJoin", "invoke"}, task, leave_task},
    {{"java/util/stream/"}, task, leave_task},
};

/// Null if the thread is in none of them.
inline const wait* find_called(const thread& self) {
    const method* called = nullptr;
    for (stack_walk walk{self}; walk && !is_application_code(walk.running()); ++walk) called = &walk.running();
    if (called == nullptr) return nullptr;
    const wait* const found =
        std::ranges::find_if(known, [&](const wait& each) { return each.called.matches(*called); });
    return found != std::end(known) ? found : nullptr;
}

/// For a thread that is about to park. Throws if a cancellation is due and may end this wait.
inline void cancellation_point(thread& self) {
    if (due_cancellation(self) == nullptr || cancelling::is_cleaning_up(self, self.top_frame)) return;
    const wait* const called = find_called(self);
    object* const blocker = get_field(self, self.java_thread, "parkBlocker").reference();
    if (called == nullptr || blocker == nullptr) return;
    java_class* const type = superclass_named(&class_of(blocker), called->blocker_class);
    if (type == nullptr || !called->leave(self, *type, blocker)) return;
    set_field(self, self.java_thread, "parkBlocker", nullptr);
    throw_cancellation(self);
}

}  // namespace vmkit::jdk::stubborn_waits
