#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <vmkit/runtime/events/names.hpp>

namespace vmkit::events {

/// A call in progress, inlined or not. It is valid for as long as its event is.
struct stack_frame {
    method_name method{};
    /// What `line` is worked out from. Null in a test's made-up frame, and `pc` also before the first instruction.
    const vmkit::method* running = nullptr;
    std::byte* pc = nullptr;

    /// As StackTraceElement has it: -1 if unknown, -2 in a native method. It takes a search of the class file.
    int line() const;
};

struct call_stack {
    static constexpr std::size_t deepest = 1024;

    /// The newest first.
    std::span<const stack_frame> frames{};
    /// The frames older than the `deepest` are left out.
    bool is_truncated = false;
};

/// Keeps the frames of a thread that is the caller, or is held by a handshake. Never collects.
class captured_stack {
public:
    explicit captured_stack(const thread& walked);

    call_stack view() const { return {frames_, is_truncated_}; }

private:
    std::vector<stack_frame> frames_;
    bool is_truncated_ = false;
};

}  // namespace vmkit::events
