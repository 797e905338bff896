#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include <vmkit/code/body.hpp>
#include <vmkit/runtime/cancellation/cancellation_state.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/threads/futex.hpp>
#include <vmkit/runtime/threads/thread.hpp>

/// The allowance that lets an application's handlers finish during a cancellation, with the `close()` that they call.
/// All the handlers share one. Each function is for a running thread's own use, while a cancellation is due.
namespace vmkit::cancelling {

inline constexpr unsigned clean_up_steps = 10'000;
inline constexpr std::chrono::milliseconds clean_up_time{100};

/// Whether a handler's frame is still on the stack, at or below `newest`, and some of the allowance is left.
inline bool is_cleaning_up(const thread& self, frame* newest) {
    if (self.cancellation == nullptr) return false;
    const cancellation_state::allowance& given = self.cancellation->clean_up;
    if (given.running == nullptr || given.steps_taken >= clean_up_steps || has_passed(given.ends)) return false;
    while (newest != nullptr && address_of(newest) < given.handler.in_frame) newest = newest->caller;
    return address_of(newest) == given.handler.in_frame && newest->position().running == given.running;
}

/// Hears that a handler is about to run. If another is still at work, this one counts as part of that work.
inline void begin_clean_up(thread& self, frame& catcher, std::uint32_t handler_offset) {
    cancellation_state::allowance& given = self.cancellation->clean_up;
    if (given.running == nullptr) given.ends = deadline_after(clean_up_time);
    if (!is_cleaning_up(self, &catcher)) {
        given.handler = {address_of(&catcher), handler_offset};
        given.running = catcher.position().running;
    } else if (given.handler.in_frame == address_of(&catcher)) {
        given.handler.offset = std::min(given.handler.offset, handler_offset);
    }
}

/// Whether the top frame's call or back edge is a handler's work, which it then counts. A back edge that leads to
/// before the handler is not: that is a loop which has swallowed the cancellation.
inline bool take_clean_up_step(thread& self) {
    if (!is_cleaning_up(self, self.top_frame)) return false;
    cancellation_state::allowance& given = self.cancellation->clean_up;
    if (address_of(self.top_frame) == given.handler.in_frame) {
        const std::byte* const pc = self.top_frame->position().pc;
        if (pc == nullptr || pc < given.running->body->start + given.handler.offset) return false;
    }
    ++given.steps_taken;
    return true;
}

}  // namespace vmkit::cancelling
