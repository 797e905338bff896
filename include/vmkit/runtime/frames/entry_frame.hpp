#pragma once

#include <algorithm>
#include <span>

#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit {

/// Writes the frame that marks a call from C++, where the Java stack is free. The thread itself does not change.
inline frame& push_entry_frame(const thread& self) {
    frame& entry = *pointer_at<frame>(self.java_stack_pointer - sizeof(frame));
    entry = {self.top_frame, 0};
    entry.position() = {};
    return entry;
}

/// Writes the frame for `executor::run`.
inline frame& push_callee(frame& entry, method& target, std::span<const value> arguments) {
    frame& callee = *pointer_at<frame>(address_of(&entry.position()) - arguments.size_bytes() - sizeof(frame));
    callee.caller = &entry;
    callee.position() = {&target, nullptr};
    std::ranges::copy(arguments, callee.arguments());
    return callee;
}

}  // namespace vmkit
