#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include <vmkit/compiler/ir/graph.hpp>

/// A graph on its way to machine code: instructions that say what they need of registers, and are then told what they
/// get.
namespace vmkit::compiler::regalloc {

using ir::list;

/// Registers are numbered as in `saved_registers`: the general ones, then the vector ones.
using register_set = std::uint32_t;
using register_number = std::int8_t;
constexpr int register_count = 32;
constexpr int first_vector_register = 16;
constexpr register_set general_registers = 0xFFFF;
constexpr register_set vector_registers = ~general_registers;
constexpr register_number no_register = -1;

constexpr register_set only(int number) { return number < 0 ? 0 : register_set{1} << number; }

void for_each_register(register_set set, auto visit) {
    for (; set != 0; set &= set - 1) visit(static_cast<register_number>(std::countr_zero(set)));
}

inline bool is_floating(const ir::node& value) {
    return value.result == ir::type::float32 || value.result == ir::type::float64;
}

inline bool is_constant(const ir::node& value) {
    return value.is(ir::op::constant) || value.is(ir::op::object_constant);
}

inline register_set registers_for(const ir::node& value) {
    return is_floating(value) ? vector_registers : general_registers;
}

/// A value in a register, or else at home: in its slot or, for a constant, wherever it can be made again.
struct location {
    ir::node* value = nullptr;
    register_number number = no_register;
    /// Its slot does not have it yet, unless it is stored where it is defined.
    bool is_dirty = false;

    bool is_register() const { return number != no_register; }
};

struct transfer {
    location to;
    location from;
};

enum class demand : std::uint8_t {
    /// It is an immediate or, if it has no value, the instruction's `memory`.
    nothing,
    in_register,
    register_or_home,
    /// As that, and it is read before any register is clobbered.
    anywhere,
};

struct operand : location {
    demand need = demand::nothing;
    /// It is read after the result is written.
    bool is_late = false;
};

/// The base and the index are places among the operands.
struct memory_operand {
    std::int8_t base = -1;
    std::int8_t index = -1;
    std::uint8_t scale = 1;
    /// The sum is a low address.
    bool is_low = false;
    std::int32_t displacement = 0;
};

struct instruction {
    /// What it does beyond its node's operation, having absorbed other nodes.
    enum class variant : std::uint8_t {
        plain,
        /// The operands of a comparison have changed places.
        swapped,
        /// Asks whether its operands have no bit in common.
        disjoint_bits,
        /// Compares `memory` of one byte with an immediate.
        byte_in_memory,
        /// The result is the address of `memory`.
        address,
    };

    ir::node* source = nullptr;
    std::span<operand> operands{};
    memory_operand memory{};
    variant form = variant::plain;
    bool has_result = false;
    /// The result shares a register with no operand and no value of the state.
    bool writes_early = false;
    /// It is shortest if the result takes the register of the first operand or, if it commutes, of the second.
    bool overwrites_operand = false;
    bool commutes = false;
    bool may_collect = false;
    std::uint8_t general_temporaries = 0;
    std::uint8_t vector_temporaries = 0;
    /// Among the `clobbered`, if it is given beforehand.
    register_number result = no_register;
    register_set clobbered = 0;
    /// Where its first operand would save it a move.
    register_number convenient = no_register;

    // Set by the `register_allocator`.

    /// Operands are read here. Late ones and the state are read at the odd position that follows.
    std::uint32_t position = 0;
    register_set temporaries = 0;
    /// Its block's `transfers` up to this index come before it, one after another.
    std::uint32_t transfers_end = 0;
    /// If it has a state: what is in registers meanwhile.
    std::span<location> held{};
    /// If it may collect: the references that are in no register.
    std::span<ir::node*> references_at_home{};
};

struct block;

/// There is one for each pair of blocks.
struct edge {
    block* from = nullptr;
    block* to = nullptr;
    double frequency = 0;
    /// Which input of the phis it supplies.
    std::uint32_t phi_input = 0;
    /// All at once.
    std::span<transfer> transfers{};
};

struct block {
    explicit block(std::pmr::memory_resource* arena)
        : instructions{arena}, successors{arena}, predecessors{arena}, live_in{arena}, transfers{arena} {}

    /// Null if it was made for the transfers of an edge.
    const ir::block* source = nullptr;
    /// That of its source, or of the block that its edge leaves.
    std::uint32_t index = 0;
    double frequency = 0;
    list<instruction> instructions;
    list<edge*> successors;
    list<edge*> predecessors;

    // Set by the `register_allocator`.

    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    /// By id. Without phis and constants.
    list<ir::node*> live_in;
    list<transfer> transfers;
    std::span<location> held_at_entry;
    std::span<location> held_at_exit;

    // Set by `lay_out_blocks`.

    std::uint32_t place = 0;
    bool is_cold = false;
    bool is_aligned = false;

    const ir::loop* enclosing() const { return source->enclosing; }
    bool is_loop_header() const { return enclosing() != nullptr && enclosing()->header == source; }
    bool ends_in_jump() const { return source == nullptr || source->terminator().is(ir::op::jump); }
};

struct home {
    /// From the frame pointer; 0 if it has none.
    std::int32_t slot = 0;
    bool is_needed = false;
    /// Then no transfer needs to store it.
    bool is_stored_at_definition = false;
};

struct program {
    /// It has the graph's blocks and edges, and no instructions yet.
    explicit program(ir::graph& lowered);

    ir::graph& graph;
    /// In the graph's order, until `lay_out_blocks`.
    list<block*> blocks;
    /// For each block of the graph, the edge to each of its successors.
    std::span<std::span<edge*>> edges;
    /// By node id.
    std::span<home> homes;
    /// The lowest slot in use.
    std::int32_t lowest_slot = 0;

    home& home_of(const ir::node& value) const { return homes[value.id]; }

    bool home_has(const location& held) const { return !held.is_dirty || home_of(*held.value).is_stored_at_definition; }

    template <class T>
    std::span<T> copy(const list<T>& items) const {
        const std::span<T> copied = graph.make_array<T>(items.size());
        std::copy(items.begin(), items.end(), copied.begin());
        return copied;
    }
};

/// Visits each value of a node's state that has to be kept somewhere.
void for_each_kept_value(ir::node& user, auto visit) {
    if (user.state == nullptr) return;
    ir::for_each_state_value(user, [&](ir::node* named) {
        ir::node& value = named->origin();
        if (!is_constant(value) && !value.is(ir::op::removed_object)) visit(value);
    });
}

}  // namespace vmkit::compiler::regalloc
