#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

#include <vmkit/runtime/ports/lock_protocol.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// A thread's place in a `parking_lot`. It lies on that thread's stack.
struct parked_thread {
    enum class stage : std::uint8_t {
        /// Asleep until the object's lock is released.
        entering,
        /// In Object.wait.
        waiting,
        /// Woken one at a time, as the lock is released: woken sooner, they would only block on it.
        notified,
        /// In no queue.
        released,
    };

    thread& owner;
    const root_cell& target;
    std::atomic<stage> now;
    std::uint32_t token = 0;
    parked_thread* next = nullptr;
    parked_thread* previous = nullptr;
};

/// The threads that wait for some object, in order of arrival, in a hash table by its address. So an object needs no
/// monitor of its own, and its lock is as cheap after contention as before. Only a running thread uses it, and
/// nothing collects.
class parking_lot final : public lock_sleepers {
public:
    /// Adds the thread if `must_wait`, which is asked while no other thread can use its queue.
    bool add_if(parked_thread& added, function_ref<bool()> must_wait);
    /// Takes the thread out, unless it has been released. Returns the stage that it was at.
    parked_thread::stage remove(parked_thread& removed);

    void wake_one(const object* target, std::uint32_t token) noexcept override;

    // For the holder of the object's lock:

    /// Notifies the first waiting thread, or all, and calls `visit` with each. Returns whether there was one.
    bool notify(const object* target, bool all, function_ref<void(thread&)> visit);
    bool has_notified(const object* target);
    /// Releases the first notified thread, which the caller wakes. Null if there is none.
    thread_control* release_notified(const object* target);

    /// While the world is stopped.
    void objects_moved();

private:
    /// A ring.
    struct queue {
        std::mutex mutex;
        std::atomic<parked_thread*> first{nullptr};

        parked_thread* after(const parked_thread& member) const {
            return member.next != first.load(std::memory_order_relaxed) ? member.next : nullptr;
        }
        void push(parked_thread& added);
        void unlink(parked_thread& removed);
        thread_control* release(parked_thread& removed);
        /// The first thread that waits for the object.
        parked_thread* first_of(const object* target) const;
    };

    static constexpr unsigned index_bits = 8;

    queue& queue_of(const object* target, bool is_entering);
    queue& queue_of(const parked_thread& member, parked_thread::stage now) {
        return queue_of(member.target, now == parked_thread::stage::entering);
    }

    /// Those that enter are in the first half, so that neither kind has to search past the other.
    std::array<queue, 2 << index_bits> queues_;
};

}  // namespace vmkit
