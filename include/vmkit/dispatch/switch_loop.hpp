#pragma once

#include <vmkit/dispatch/concept.hpp>

namespace vmkit::dispatch {

/// One `switch` in a loop: standard C++, and the slowest.
struct switch_loop {
    using axis = dispatch::axis;
    static std::string name() { return "dispatch::switch_loop"; }

    template <class Handlers>
    [[gnu::flatten]] static void run(code_pointer pc, frame* fp, thread& self, std::uint16_t opcode) {
        for (;; opcode = opcode_at(pc)) {
            switch (opcode) {
#define VMKIT_CASE(number)                                          \
    case number:                                                    \
        if (!Handlers::template step<number>(pc, fp, self)) return; \
        break;
                VMKIT_EACH_OPCODE(VMKIT_CASE)
#undef VMKIT_CASE
            default:
                if (!Handlers::template step<unresolved>(pc, fp, self)) return;
            }
        }
    }
};

}  // namespace vmkit::dispatch
