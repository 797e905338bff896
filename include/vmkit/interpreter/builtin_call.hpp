#pragma once

#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/frames/frame.hpp>

namespace vmkit::interpreter {

/// `run_builtin`, for a function that is known at compile time.
template <class Function>
[[gnu::always_inline]] inline runtime_result run_as_builtin(thread& self, frame& running,
                                                            const Function& function) noexcept {
    // A builtin's frame has its position, a result, and at most a lock and an exception. Below lies a return address.
    constexpr std::size_t greatest_frame = 5 * sizeof(value);
    self.top_frame = &running;
    self.java_stack_pointer = address_of(&running) - greatest_frame;
    try {
        const value result = function(self, running.arguments());
        return {result, self.suspending == &running};
    } catch (...) {
        if (self.suspending == &running) self.suspending = nullptr;
        make_exception_pending(self);
        return {{}, true};
    }
}

}  // namespace vmkit::interpreter
