#pragma once

#include <array>
#include <cstdint>

#include <vmkit/runtime/frames/frame.hpp>

namespace vmkit::compiler {

enum class exit_kind : std::uint8_t {
    /// The interpreter runs the instruction: it will throw, or fill a cache.
    trap,
    /// The same, but the instruction had never run when the method was compiled.
    new_path,
    /// The same, but a call has met another receiver than its inline cache had.
    inline_cache_miss,
    /// The thread's exception is set.
    threw,
    /// The runtime performs the instruction, and the code goes on after the record.
    perform,
};

/// How to get from machine code's registers to the interpreter's frames. It stands in the code, after a call of
/// `take_exit`, and is followed by its `inlined_frame`s, outermost first, and then its `slot_value`s.
struct [[gnu::packed]] exit_record {
    exit_kind kind;
    std::uint8_t frame_count;
    std::uint8_t value_count;
    /// Of the compiled method's own frame.
    std::uint32_t pc;
};

/// The frame of a call that was inlined, which machine code builds only when it must.
struct [[gnu::packed]] inlined_frame {
    /// Slots from the compiled method's frame.
    std::int16_t base;
    std::uint32_t running;
    std::uint32_t pc;
};

struct [[gnu::packed]] slot_value {
    /// A register's number, with 16 added for an xmm. Or `zero`, or `constant` with eight bytes after this.
    static constexpr std::uint8_t source_mask = 0x3F;
    static constexpr std::uint8_t zero = 32;
    static constexpr std::uint8_t constant = 33;
    /// The slot does not have the value yet.
    static constexpr std::uint8_t stored = 0x40;
    /// After `perform`, the register is loaded from the slot, which a collection may have changed.
    static constexpr std::uint8_t reloaded = 0x80;

    std::int16_t slot;
    std::uint8_t how;
};

/// The general registers by number, then the low halves of the xmm registers.
using saved_registers = std::array<value, 32>;
constexpr int saved_stack_pointer = 4;
constexpr int saved_frame_pointer = 5;

}  // namespace vmkit::compiler
