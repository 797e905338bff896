#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>

#include <vmkit/code/operands.hpp>

namespace vmkit::compiler {
struct compiled_method;
struct method_record;
}  // namespace vmkit::compiler

namespace vmkit::code {

/// Where an instruction came from. The translator copies a `jsr` subroutine for each call, and numbers the copies.
struct origin {
    /// Of the instructions that lock and unlock a synchronized method, which no handler covers.
    static constexpr std::uint16_t outside_handlers = 0xFFFF;

    std::uint16_t bci = 0;
    std::uint16_t copy = 0;

    bool operator==(const origin&) const = default;
};

/// The instructions from `offset` up to the next entry, pure ones aside, have this origin.
struct origin_entry {
    std::uint32_t offset;
    origin from;
};

struct handler {
    std::uint32_t offset;
    std::uint16_t first_bci;
    std::uint16_t last_bci;
    std::uint16_t copy;
    /// Zero catches everything.
    std::uint16_t catch_type_index;

    bool covers(origin thrower) const {
        return thrower.copy == copy && first_bci <= thrower.bci && thrower.bci <= last_bci;
    }
};

/// A method's register code. Its own registers are first its local variables, then temporaries, which stand for the
/// operand stack and are never live in a handler.
struct body {
    low_ptr<std::byte> start;
    std::uint32_t size = 0;
    low_ptr<origin_entry> origin_table;
    std::uint32_t origin_count = 0;
    low_ptr<handler> handler_table;
    std::uint32_t handler_count = 0;
    std::uint16_t argument_count = 0;
    std::uint16_t local_count = 0;
    std::uint16_t register_count = 0;
    /// It has been searched for sequences, so an instruction that is resolved later may complete more.
    std::atomic<bool> is_fused{false};
    /// Bytes below the frame pointer: the position, the registers, and the arguments of the longest call.
    std::uint32_t frame_size = 0;
    /// The first of its current pieces of machine code, if it has any.
    std::atomic<compiler::compiled_method*> compiled{nullptr};
    /// Its profile and its history of compilations, once there is any.
    std::atomic<compiler::method_record*> record{nullptr};

    /// In the order in which they are tried.
    std::span<const handler> handlers() const { return {handler_table.get(), handler_count}; }
    /// With its tables.
    std::size_t total_size() const { return size + origin_count * sizeof(origin_entry) + handlers().size_bytes(); }
    std::uint32_t offset_of(code_pointer pc) const { return static_cast<std::uint32_t>(pc - start.get()); }
    /// Numbers the arguments and the own registers from zero, for sets of them.
    std::size_t column_of(reg slot) const {
        return slot > 0 ? slot - argument_register(0) : argument_count + own_index(slot);
    }
    reg register_of(std::size_t column) const {
        const auto index = static_cast<unsigned>(column);
        return index < argument_count ? argument_register(index) : own_register(index - argument_count);
    }
    std::size_t column_count() const { return argument_count + register_count; }
    bool is_temporary(reg slot) const { return slot < 0 && own_index(slot) >= local_count; }

    /// `pc` lies within an instruction that is not pure.
    origin origin_of(code_pointer pc) const {
        const std::span<const origin_entry> entries{origin_table.get(), origin_count};
        const auto after = std::upper_bound(entries.begin(), entries.end(), offset_of(pc),
                                            [](std::uint32_t at, const origin_entry& row) { return at < row.offset; });
        return after == entries.begin() ? origin{} : after[-1].from;
    }
};

}  // namespace vmkit::code
