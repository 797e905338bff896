#pragma once

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/broker/code_cache.hpp>
#include <vmkit/compiler/exit_record.hpp>
#include <vmkit/interpreter/engine.hpp>

namespace vmkit::compiler {

class mixed_engine;
class optimized_code;

/// What follows an exit: machine code goes on at `resume`, or if that is 0 the thread's top frame is interpreted.
struct exit_outcome {
    address resume;
    interpreter::arrival how;
};

/// The C++ functions that the stubs call, on the C++ stack.
struct stub_callbacks {
    mixed_engine& engine;
    interpreter::departure (*interpret)(mixed_engine&, thread&, frame&, interpreter::arrival, value) noexcept;
    exit_outcome (*take_exit)(mixed_engine&, thread&, saved_registers&, const exit_record&) noexcept;
    /// Null if no code has sites.
    optimized_code* optimized;
};

struct stubs {
    const stub_table* table;
    /// Switches to the Java stack and calls the method of a frame that C++ has pushed.
    value (*enter)(thread& self, frame& callee);
    /// The same for frames that are there already. The interpreter takes the top one, if no machine code does.
    value (*resume)(thread& self, frame& top, value result, interpreter::arrival how, machine_position where);
};

/// The routines that pass between C++, the interpreter and machine code. Throws startup_error.
stubs generate_stubs(code_cache& cache, const stub_callbacks& callbacks);

}  // namespace vmkit::compiler
