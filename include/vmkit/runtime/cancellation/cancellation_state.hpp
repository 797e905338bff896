#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include <vmkit/runtime/cancellation/cancellation_request.hpp>
#include <vmkit/runtime/fwd.hpp>
#include <vmkit/support/address.hpp>

namespace vmkit {

/// What a thread remembers while one of its calls is ending early. Others use it only while the world is stopped.
struct cancellation_state {
    /// An exception handler that has run, in a frame of application code.
    struct used_handler {
        address in_frame;
        std::uint32_t offset;

        bool operator==(const used_handler&) const = default;
    };

    /// See clean_up.hpp.
    struct allowance {
        /// The oldest that may still be at work, and its method. That is null until a handler has run.
        used_handler handler{};
        const method* running = nullptr;
        unsigned steps_taken = 0;
        std::chrono::steady_clock::time_point ends{};
    };

    /// See finally_blocks.hpp.
    struct finally_frame {
        address in_frame = 0;
        const method* running = nullptr;
        /// By offset in the method's register code.
        std::vector<bool> is_finally_code;
    };

    /// The thread's own call of System.exit, until it has ended what it is to end.
    std::optional<cancellation_request> exit;
    /// The shields that the exit came from within. They cannot hold it back.
    unsigned exit_shield_depth = 0;
    /// Which of the host's calls it ends. With none, it is over once no application code is left on the stack.
    unsigned exit_host_calls = 0;

    /// From the oldest frame to the newest.
    std::vector<used_handler> used_handlers;
    allowance clean_up;
    finally_frame finally;
    std::uint64_t finally_polls = 0;
    /// Whether it has had to be thrown again after a `finally` block had begun.
    bool was_swallowed = false;
    /// Polls of the library's code since its machine code last ran.
    std::uint64_t library_polls = 0;

    /// How often the cancellation has interrupted the thread.
    unsigned interrupts = 0;
    /// Its interrupt status and `thread_control::interrupts`, before the first time.
    bool was_interrupted = false;
    std::uint32_t earlier_interrupts = 0;
};

}  // namespace vmkit
