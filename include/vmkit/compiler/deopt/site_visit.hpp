#pragma once

#include <vmkit/compiler/deopt/optimized_code.hpp>
#include <vmkit/compiler/exit_record.hpp>
#include <vmkit/interpreter/engine.hpp>

/// What the site stubs call, on the C++ stack.
namespace vmkit::compiler {

/// Comes back in two registers. Unless the code goes on, the thread's top frame is then interpreted.
struct site_outcome {
    value returned{};
    interpreter::arrival how{};
    bool goes_on = false;
};

/// Does what the site of the frame in `registers` asks. Their stack pointer is at the stub's return address.
site_outcome enter_site(optimized_code& installed, thread& self, saved_registers& registers) noexcept;

/// A call has returned, perhaps with an exception, to a frame whose code is invalid.
site_outcome leave_after_call(thread& self, frame& optimized, value returned) noexcept;

}  // namespace vmkit::compiler
