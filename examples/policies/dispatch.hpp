#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <vmkit/dispatch/concept.hpp>

namespace example {

/// Call threading: a loop calls each handler through a table. It is standard C++ with no macro, and a profiler shows
/// each instruction as a function. The price is a return for every instruction, and `pc` and `fp` in memory.
struct call_loop {
    using axis = vmkit::dispatch::axis;
    static std::string name() { return "example::call_loop"; }

    template <class Handlers>
    static void run(vmkit::code::code_pointer pc, vmkit::frame* fp, vmkit::thread& self, std::uint16_t opcode) {
        static constexpr auto steps = steps_of<Handlers>(std::make_index_sequence<unresolved + 1>{});
        // The first opcode is the caller's to choose, so it is not read from `pc`.
        while (steps[std::min<std::size_t>(opcode, unresolved)](pc, fp, self)) opcode = vmkit::dispatch::opcode_at(pc);
    }

private:
    static constexpr std::size_t unresolved = vmkit::dispatch::unresolved;

    using step = bool (*)(vmkit::code::code_pointer&, vmkit::frame*&, vmkit::thread&);

    template <class Handlers, std::size_t... Opcodes>
    static constexpr std::array<step, sizeof...(Opcodes)> steps_of(std::index_sequence<Opcodes...>) {
        return {&Handlers::template step<Opcodes>...};
    }
};

}  // namespace example
