#pragma once

#include <vmkit/code/body.hpp>
#include <vmkit/runtime/events/call_stack.hpp>
#include <vmkit/runtime/frames/stack_walk.hpp>

namespace vmkit::events {

VMKIT_DECL int stack_frame::line() const {
    if (running == nullptr) return -1;
    return line_number_of(*running, pc == nullptr ? 0 : running->body->origin_of(pc).bci);
}

VMKIT_DECL captured_stack::captured_stack(const thread& walked) {
    stack_walk walk{walked};
    for (; walk && frames_.size() != call_stack::deepest; ++walk) {
        frames_.push_back({name_of(walk.running()), &walk.running(), walk.pc()});
    }
    is_truncated_ = static_cast<bool>(walk);
}

}  // namespace vmkit::events
