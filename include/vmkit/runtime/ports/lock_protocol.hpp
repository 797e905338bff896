#pragma once

#include <cstdint>

#include <vmkit/runtime/ports/heap_interface.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit {

/// A thread's attempt to take one object's lock, once the fast path has given up.
class lock_request {
public:
    virtual mutator& self() const = 0;
    /// Ask again after each of the two functions below, since the object may move during them.
    virtual object* target() const = 0;

    /// Sleeps until `lock_sleepers::wake_one` picks this thread, unless `must_wait` answers false. No wake-up comes
    /// between that question and the sleep. It may also return for no reason.
    virtual void sleep_if(function_ref<bool()> must_wait, std::uint32_t token = 0) = 0;
    /// Throws if the thread's call has been cancelled. Call it only where leaving would strand no other thread.
    virtual void allow_cancellation() = 0;

protected:
    ~lock_request() = default;
};

/// The threads that are asleep in `lock_request::sleep_if`.
class lock_sleepers {
public:
    /// Of those that wait for `target` with that token, wakes the one that has slept longest, if there is one.
    virtual void wake_one(const object* target, std::uint32_t token = 0) noexcept = 0;

protected:
    ~lock_sleepers() = default;
};

/// Calls its argument with each object whose lock some thread holds.
using held_objects = function_ref<void(function_ref<void(object*)>)>;

/// The composed locking policy, for the code that is not a template. `locking::policy` has the laws.
class lock_protocol {
public:
    virtual bool try_acquire(mutator& self, object* target) noexcept = 0;
    virtual void acquire(lock_request& request) = 0;
    /// Tries the fast path first.
    virtual void release(mutator& self, object* target, lock_sleepers& sleepers) noexcept = 0;
    virtual void objects_moved(held_objects for_each_held) = 0;

protected:
    ~lock_protocol() = default;
};

}  // namespace vmkit
