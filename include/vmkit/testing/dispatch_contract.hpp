#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <vmkit/dispatch/concept.hpp>
#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/thread.hpp>
#include <vmkit/support/address.hpp>
#include <vmkit/testing/no_heap.hpp>
#include <vmkit/testing/report.hpp>

namespace vmkit::testing {

/// Handlers whose every step checks how it was reached, and then jumps to another instruction and another frame.
class dispatch_probe {
public:
    dispatch_probe(thread& self, report& laws) : self_{self}, laws_{laws}, program_(opcode_count), frames_(7) {
        for (std::size_t opcode = 0; opcode < opcode_count; ++opcode) {
            program_[opcode].bits = static_cast<std::uint16_t>(opcode);
        }
    }

    /// Runs `length` steps. The first is for `first_opcode`, whatever stands at the program counter.
    template <class Dispatch>
    void run(std::uint16_t first_opcode, std::size_t length) {
        active = this;
        taken_ = 0;
        length_ = length;
        expected_opcode_ = first_opcode;
        stack_start_ = address_of(__builtin_frame_address(0));
        Dispatch::template run<dispatch_probe>(pc_of_step(), frame_of_step(), self_, first_opcode);
        if (laws_.empty()) laws_.expect(taken_ == length, "it runs until a step returns false");
    }

    template <std::size_t Opcode>
    static bool step(code::code_pointer& pc, frame*& fp, thread& self) {
        return active->take_step(Opcode, pc, fp, self);
    }

private:
    static constexpr std::size_t opcode_count = 2 * dispatch::unresolved;
    /// Odd, so that the walk reaches every opcode.
    static constexpr std::size_t stride = 37;
    static constexpr std::size_t stack_allowance = 256 * kibibyte;

    /// A step has no argument of its own to find the probe by.
    static inline thread_local dispatch_probe* active = nullptr;

    std::size_t opcode_of_step() const { return taken_ * stride % opcode_count; }
    code::code_pointer pc_of_step() { return reinterpret_cast<code::code_pointer>(&program_[opcode_of_step()]); }
    frame* frame_of_step() { return &frames_[taken_ % frames_.size()]; }

    [[gnu::noinline]] bool take_step(std::size_t opcode, code::code_pointer& pc, frame*& fp, thread& self) {
        laws_.expect(taken_ < length_, "it stops when a step returns false");
        laws_.expect(opcode == std::min(expected_opcode_, dispatch::unresolved), "each opcode reaches its own step");
        laws_.expect(pc == pc_of_step() && fp == frame_of_step() && &self == &self_,
                     "each step gets the state that the last one left");
        laws_.expect(stack_start_ - address_of(__builtin_frame_address(0)) < stack_allowance,
                     "it takes a bounded amount of stack");
        ++taken_;
        pc = pc_of_step();
        fp = frame_of_step();
        expected_opcode_ = opcode_of_step();
        return taken_ < length_ && laws_.empty();
    }

    thread& self_;
    report& laws_;
    std::vector<code::header> program_;
    std::vector<frame> frames_;
    std::size_t taken_ = 0;
    std::size_t length_ = 0;
    std::size_t expected_opcode_ = 0;
    address stack_start_ = 0;
};

/// Puts a dispatch policy through the laws of `dispatch::policy`.
template <dispatch::policy Dispatch>
report check_dispatch() {
    report laws;
    laws.expect(!Dispatch::name().empty(), "it has a name");

    no_heap unused;
    runtime vm{options{}};
    vm.heap = &unused;
    thread self{vm, 64 * kibibyte};
    dispatch_probe probe{self, laws};
    probe.run<Dispatch>(0, 1);
    probe.run<Dispatch>(0, 100'000);
    probe.run<Dispatch>(5, 3);
    probe.run<Dispatch>(dispatch::unresolved + 5, 3);
    return laws;
}

}  // namespace vmkit::testing
