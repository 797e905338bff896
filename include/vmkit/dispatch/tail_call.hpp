#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <vmkit/dispatch/concept.hpp>

namespace vmkit::dispatch {

/// Each handler is a function that ends by jumping to the next, with the state in argument registers. The fastest.
struct tail_call {
    using axis = dispatch::axis;
    static std::string name() { return "dispatch::tail_call"; }

#if __has_cpp_attribute(clang::musttail)
    static constexpr bool is_available = true;

    template <class Handlers>
    static void run(code_pointer pc, frame* fp, thread& self, std::uint16_t opcode) {
        static constexpr auto table = table_of<Handlers>(std::make_index_sequence<2 * unresolved>{});
        table[opcode](pc, fp, self, table.data());
    }

private:
    /// The table travels in a register too, which saves each handler from finding it.
    using handler = void (*)(code_pointer, frame*, thread&, const void* handlers);

    template <class Handlers, std::size_t Opcode>
    [[gnu::flatten]] static void handle(code_pointer pc, frame* fp, thread& self, const void* handlers) {
        if (!Handlers::template step<Opcode>(pc, fp, self)) return;
        [[clang::musttail]] return static_cast<const handler*>(handlers)[opcode_at(pc)](pc, fp, self, handlers);
    }

    template <class Handlers, std::size_t... Opcodes>
    static constexpr std::array<handler, sizeof...(Opcodes)> table_of(std::index_sequence<Opcodes...>) {
        return {&handle<Handlers, std::min(Opcodes, unresolved)>...};
    }
#else
    static constexpr bool is_available = false;

    template <class Handlers>
    static void run(code_pointer pc, frame* fp, thread& self, std::uint16_t opcode);
#endif
};

}  // namespace vmkit::dispatch
