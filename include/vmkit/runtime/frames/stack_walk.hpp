#pragma once

#include <cstdint>

#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit {

/// Walks the Java calls of a thread from the newest, native and inlined methods included. The thread is the caller, or
/// is held by a handshake or a safepoint.
///
///     for (stack_walk walk{self}; walk; ++walk) ...
///
/// A copy stays good, across collections too, until the frame that it stands at returns.
class stack_walk {
public:
    explicit stack_walk(const thread& walked);

    explicit operator bool() const { return frame_ != nullptr; }
    stack_walk& operator++();

    method& running() const { return *running_; }
    /// The index of the bytecode in progress; 0 in a native method.
    std::uint16_t bci() const;
    /// The instruction in progress, in the method's register code; null before the first.
    std::byte* pc() const { return pc_; }
    /// An argument, counting the receiver, that the method has not assigned to. The method `needs_own_frame`.
    value argument(unsigned index) const { return frame_->arguments()[index]; }

private:
    void arrive();
    void enter_scope(const std::uint8_t* scope);

    frame* frame_;
    method* running_ = nullptr;
    std::byte* pc_ = nullptr;
    /// In an optimised frame: the record of the call into which the running method is inlined, if it is.
    const std::uint8_t* outer_scope_ = nullptr;
};

/// As StackTraceElement has it: -1 if unknown, -2 in a native method.
int line_number_of(const method& running, std::uint16_t bci);

/// Visits the references in a stopped thread's frames, and marks the owners of their methods as reached. What optimised
/// code names, inlined methods too, is marked by its `speculation`.
void visit_frame_roots(thread& stopped, root_visitor visit);
/// The same for one frame, which is no entry frame and need not be on a stack.
void visit_frame_roots(runtime& vm, frame& visited, root_visitor visit);

}  // namespace vmkit
