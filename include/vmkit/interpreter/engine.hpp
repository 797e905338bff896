#pragma once

#include <cstdint>

#include <vmkit/code/operands.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/ports/executor.hpp>

namespace vmkit::interpreter {

/// A dispatch policy's `run`, for some handlers.
using dispatch_loop = void (*)(code::code_pointer pc, frame* fp, thread& self, std::uint16_t first_opcode);

/// The most stack that a method's machine code may use beyond its interpreted frame, for the frames of inlined calls.
constexpr std::size_t inlining_stack_allowance = 4 * kibibyte;

/// How a frame comes to the interpreter.
enum class arrival : std::uint8_t {
    /// It was just pushed.
    called,
    /// The call that it made has returned a value.
    resumed,
    /// Its machine code stopped before the instruction at its pc.
    continued,
    /// The thread's exception was thrown in it.
    threw,
};

/// What the interpreter asks of its caller, since it never calls machine code itself.
struct departure {
    enum class action : std::uint8_t {
        /// Return `operand` from the frame, or with the thread's exception from a frame that C++ called.
        return_from,
        /// The frame was just pushed: call its method's `entry`.
        call,
        /// Go on with the frame in the machine code at `operand`.
        jump,
        /// End the run, and leave the frames for their continuation to take.
        suspend,
    };

    /// The action is in the low bits of the frame's address, so that a departure fits two registers.
    address frame_and_action;
    std::uint64_t operand;

    static departure of(action what, frame& top, std::uint64_t operand = 0) {
        return {address_of(&top) | static_cast<address>(what), operand};
    }
};

/// Runs a dispatch loop, and does for it whatever its handlers cannot. As it stands this is a VM with no compiler;
/// `compiler::mixed_engine` adds one.
class engine : public executor {
public:
    explicit engine(dispatch_loop loop) : loop_{loop} {}

    value run(thread& self, frame& callee) override;
    value resume(thread& self, frame& top, value result, machine_position where) override;
    bool compile_now(thread&, method&) override { return false; }
    bool revert(method&) override { return false; }
    void forget_methods(function_ref<bool(const method&)>) override {}
    void reclaim_code() override {}
    std::int64_t compilation_time() const override { return -1; }
    compiler_memory memory() override { return {}; }
    void shut_down() override {}

    /// Interprets until a frame returns to machine code or C++, or needs machine code.
    departure interpret(thread& self, frame& top, arrival how, value returned) noexcept;

protected:
    /// Completes the instruction that called a builtin, and says how the interpreter is to go on.
    static arrival finish_builtin(const thread& self, frame& top, value result);

    /// Hears of a call that found the method's countdown run out, or that its machine code passed on. May collect.
    virtual void note_hot(thread& self, method& hot);
    /// The same for a `loop`. Returns where machine code can take over the frame, or 0.
    virtual address note_hot_loop(thread& self, method& hot, code::code_pointer loop);

private:
    class activity;

    dispatch_loop loop_;
};

}  // namespace vmkit::interpreter
