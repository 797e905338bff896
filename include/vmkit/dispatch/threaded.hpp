#pragma once

#include <vmkit/dispatch/concept.hpp>

namespace vmkit::dispatch {

/// Computed goto: each handler ends in a jump of its own, which the processor predicts on its own.
struct threaded {
    using axis = dispatch::axis;
    static std::string name() { return "dispatch::threaded"; }

    // clang-format off
    template <class Handlers>
    [[gnu::flatten]] static void run(code_pointer pc, frame* fp, thread& self, std::uint16_t opcode) {
#define VMKIT_RESOLVED(number) &&opcode_##number,
#define VMKIT_UNRESOLVED(number) &&opcode_unresolved,
#define VMKIT_HANDLER(number)                                       \
    opcode_##number:                                                \
        if (!Handlers::template step<number>(pc, fp, self)) return; \
        goto *labels[opcode_at(pc)];

        static const void* const labels[] = {VMKIT_EACH_OPCODE(VMKIT_RESOLVED) VMKIT_EACH_OPCODE(VMKIT_UNRESOLVED)};
        goto *labels[opcode];
        VMKIT_EACH_OPCODE(VMKIT_HANDLER)
        VMKIT_HANDLER(unresolved)

#undef VMKIT_HANDLER
#undef VMKIT_UNRESOLVED
#undef VMKIT_RESOLVED
    }
    // clang-format on
};

}  // namespace vmkit::dispatch
