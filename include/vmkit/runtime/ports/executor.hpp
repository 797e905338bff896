#pragma once

#include <cstdint>
#include <limits>
#include <mutex>

#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/value.hpp>
#include <vmkit/support/address.hpp>
#include <vmkit/support/function_ref.hpp>
#include <vmkit/support/gauge.hpp>

namespace vmkit::code {
class fuser;
}  // namespace vmkit::code

namespace vmkit {

class speculation;

/// In bytes.
struct compiler_memory {
    gauge_reading code;
    gauge_reading arenas;
};

/// Where machine code goes on after its call of a builtin. The `pc` is 0 if the interpreter made the call.
struct machine_position {
    address pc = 0;
    address stack_pointer = 0;
};

/// The composed interpreter and compilers, for the code that is not a template.
class executor {
public:
    executor() = default;
    executor(const executor&) = delete;
    executor& operator=(const executor&) = delete;
    virtual ~executor() = default;

    /// Runs a frame that was just pushed above an entry frame. What it throws is left in `thread::exception`.
    /// It also ends, with the frames left as they are, when the builtin of `thread::suspending` returns. The thread's
    /// `last_exit` then holds the two words of a `machine_position`.
    virtual value run(thread& self, frame& callee) = 0;
    /// Goes on with such frames, as `run` does. Their builtin returns `result`, or throws `thread::exception` if set.
    virtual value resume(thread& self, frame& top, value result, machine_position where) = 0;

    /// Waits for code from the highest tier that takes the translated method, and returns whether there is any.
    virtual bool compile_now(thread& self, method& wanted) = 0;
    /// Has calls interpreted, until the method is hot again. Returns whether it had code. The caller is running.
    virtual bool revert(method& unwanted) = 0;

    // While the world is stopped:

    /// Drops the machine code, and any wish for it, of methods whose classes are about to be unloaded.
    virtual void forget_methods(function_ref<bool(const method&)> is_dying) = 0;
    /// Frees replaced machine code that no frame can return to.
    virtual void reclaim_code() = 0;

    /// Milliseconds spent compiling, or -1 if there is no compiler.
    virtual std::int64_t compilation_time() const = 0;
    virtual compiler_memory memory() = 0;
    /// Ends the compiler threads, without waiting for them. The caller is safe.
    virtual void shut_down() = 0;

    /// Null if no compiler makes assumptions.
    speculation* speculating = nullptr;
    /// What a method's `countdown` starts at.
    std::int32_t first_countdown = std::numeric_limits<std::int32_t>::max();
    /// Null if the interpreter has no fused instructions.
    const code::fuser* fuser = nullptr;
    /// Picks the winner when threads race to translate a method or link a call site. Nothing collects under it.
    std::mutex code_mutex;
};

}  // namespace vmkit
