#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/locks/lock_stack.hpp>
#include <vmkit/runtime/ports/heap_interface.hpp>
#include <vmkit/runtime/threads/sampling_state.hpp>
#include <vmkit/runtime/value.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/mapping.hpp>
#include <vmkit/support/native_stack.hpp>

namespace vmkit {

class call_limit;
class continuation_run;
struct handshake_queue;
class local_handles;
class rooted;
struct cancellation_state;
/// What only blocking, waking and the list of threads need of a thread.
struct thread_control;

enum class thread_state : std::uint8_t {
    /// In Java or the VM: it may hold plain object pointers, and it polls.
    running,
    /// In native code or blocked: it touches no object, so a collection need not wait for it.
    safe,
};

namespace interpreter {
enum class exit_reason : std::uint8_t;
}

/// Why the interpreter's handlers stopped, with the values that the slow path needs.
struct exit_note {
    interpreter::exit_reason reason{};
    std::uint64_t first = 0;
    std::uint64_t second = 0;
};

/// The VM's side of an attached OS thread. Compiled code keeps its address in a register.
class thread : public mutator {
public:
    /// Room beyond `stack_limit`, for signal handlers and for the frames that build a StackOverflowError.
    static constexpr std::size_t stack_reserve = 128 * kibibyte;
    /// Room beyond `native_stack_limit`, for native code and for building errors.
    static constexpr std::size_t native_stack_reserve = 96 * kibibyte;
    /// No frame fits above this limit, so a stack check is also a poll.
    static constexpr address poll_requested = ~address{0} >> 1;

    /// Maps a Java stack with `stack_size` usable bytes. Throws std::bad_alloc if the system refuses.
    thread(runtime& owner, std::size_t stack_size);
    thread(const thread&) = delete;
    thread& operator=(const thread&) = delete;
    ~thread();

    /// The calling OS thread's, or null if it is not attached.
    static thread* current();
    /// Makes this the calling OS thread's record, until it is destroyed.
    void become_current(address_range native_stack = native_stack_bounds());

    /// What calls and loops compare their frames with: `true_stack_limit`, or `poll_requested`.
    std::atomic<address> stack_limit{0};
    /// The same for the class library's machine code, which need not poll throughout a cancellation.
    std::atomic<address> library_stack_limit{0};
    std::atomic<thread_state> state{thread_state::safe};

    /// The newest Java frame, and the lowest address that it uses. Set whenever Java code calls into the runtime.
    frame* top_frame = nullptr;
    address java_stack_pointer = 0;
    /// Where the C++ stack continues when compiled code calls the runtime.
    address native_stack_pointer = 0;

    exit_note last_exit;

    /// Its java.lang.Thread.
    root_cell java_thread = nullptr;
    /// The throwable in flight or, in native code, pending.
    root_cell exception = nullptr;
    rooted* newest_root = nullptr;

    runtime& vm;
    heap_interface& heap;
    /// A JNIEnv* is the address of this member.
    const void* jni_functions = nullptr;

    address true_stack_limit = 0;
    /// An up-call overflows when the C++ stack is below this.
    address native_stack_limit = 0;
    mapping java_stack;
    std::unique_ptr<local_handles> handles;
    std::unique_ptr<handshake_queue> handshakes;
    lock_stack held_locks;
    thread_control* control;
    /// Whether `handshakes` has any, which keeps `poll_requested` in place.
    std::atomic<bool> has_handshakes{false};
    /// How many pointers its native code holds into objects that any collection could move, and into others: see
    /// `critical_sections`.
    unsigned critical_depth = 0;
    unsigned pin_depth = 0;
    /// The object that it is blocked on or waiting on. It does not hold that lock, whatever entries it has for it.
    /// Other threads may read this, atomically.
    root_cell awaited_lock = nullptr;
    /// Its entries of monitors through JNI, less its exits.
    int unscoped_locks = 0;
    /// The innermost continuation that it is running.
    continuation_run* mounted = nullptr;
    /// The frame of a builtin or native method on whose return that continuation suspends.
    frame* suspending = nullptr;

    /// Besides a handshake, the reasons for `poll_requested`: the world is being stopped, or one of its calls is being
    /// cancelled.
    std::atomic<bool> must_stand_still{false};
    std::atomic<bool> is_cancelling{false};
    /// See runtime/cancellation/stop_and_suspend.hpp.
    std::atomic<bool> is_suspended{false};
    root_cell async_exception = nullptr;
    /// The innermost call that can be cancelled: see runtime/cancellation/.
    call_limit* innermost_limit = nullptr;
    /// How many `cancellation_shield`s it is within.
    unsigned shield_depth = 0;
    /// How many calls from the host it is within. `System.exit` ends the innermost.
    unsigned host_calls = 0;
    /// Null until a call of this thread's is first cancelled.
    std::unique_ptr<cancellation_state> cancellation;

    sampling_state sampling;
};

}  // namespace vmkit
