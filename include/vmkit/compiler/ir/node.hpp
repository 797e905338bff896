#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include <vmkit/code/operands.hpp>
#include <vmkit/compiler/ir/operations.hpp>
#include <vmkit/runtime/frames/site_kinds.hpp>
#include <vmkit/runtime/fwd.hpp>
#include <vmkit/runtime/objects/object_layout.hpp>
#include <vmkit/runtime/ports/method_hints.hpp>

namespace vmkit::compiler::ir {

struct block;
struct node;

/// Everything in a graph lives in its compilation's arena, and is never destroyed.
template <class T>
using list = std::pmr::vector<T>;

/// What is known of a reference wherever its node is used.
struct reference_facts {
    bool is_non_null = false;
    /// Its class is `bound` itself.
    bool is_exact = false;
    /// Unless null, it is an instance of this.
    const java_class* bound = nullptr;
};

/// An interpreter frame that machine code can fall back to. Nodes share states, and inlined calls their callers'.
struct frame_state {
    struct entry {
        code::reg slot;
        node* held;
    };

    /// Null in a graph that stands for no method, as in a test of a pass.
    const method* running = nullptr;
    /// Before an instruction or, in a caller and at a `call`, within the call instruction.
    code::code_pointer pc = nullptr;
    frame_state* caller = nullptr;
    /// The live registers. The others become zero.
    std::span<entry> values;
    /// See `graph::begin_state_walk`.
    std::uint32_t last_walk = 0;
};

/// What a `removed_object` would be like at some node.
struct object_state {
    struct member {
        std::uint32_t offset;
        storage stored;
        /// It may be a removed object too.
        node* held;
    };

    /// Its `subject` is the class, and its `number` an array's length. With no `subject` it stands for its one member,
    /// an object that exists and only lacks `lock_count` nested locks.
    node* removed = nullptr;
    /// The others are zero.
    std::span<member> members;
    unsigned lock_count = 0;
};

struct node {
    op what{};
    type result = type::none;
    storage stored{};
    memory_order order = memory_order::plain;
    condition question{};
    bool is_negated = false;
    deopt_reason reason{};
    /// Of a removed object: it was a `box`, so `valueOf` makes it again from its one member.
    bool is_box = false;
    /// Of a guard that was a branch: its state lies on the way not taken, so nothing else may resume there.
    bool state_is_off_path = false;
    /// Of a `load_field`: it reads a Reference's referent. Of a `load_raw`: it may.
    bool may_be_weak : 1 = false;
    /// Of an allocation or a removed object.
    std::uint32_t allocation_site : 23 = 0;
    /// Dense, for side tables.
    std::uint32_t id = 0;
    std::int64_t number = 0;
    const java_class* subject = nullptr;
    reference_facts facts{};
    std::span<node*> inputs{};
    frame_state* state = nullptr;
    /// Every removed object that `state` reaches.
    std::span<object_state> removed{};
    block* owner = nullptr;
    /// Set by `graph::replace`, until `graph::commit`.
    node* replacement = nullptr;

    bool is(op other) const { return what == other; }
    node& input(std::size_t index) const { return *inputs[index]; }
    bool is_null() const { return is(op::constant) && result == type::reference; }
    /// Of an integer constant.
    std::int64_t signed_value() const { return result == type::int32 ? static_cast<std::int32_t>(number) : number; }
    const leaf_function& leaf() const { return *pointer_at<const leaf_function>(number); }

    /// The value itself, beneath the guards and refinements that only say more about it.
    node& origin() {
        node* found = this;
        while (found->replacement != nullptr || found->is(op::guard) || found->is(op::refine)) {
            found = found->replacement != nullptr ? found->replacement : found->inputs[0];
        }
        return *found;
    }
};

effects effects_of(const node& asked);

/// Whether a node's condition compares numbers, in a way that one test of the processor's flags answers.
inline bool can_select_by(const node& conditional) {
    const type compared = conditional.input(0).result;
    if (compared == type::reference) return false;
    return compared == type::int32 || compared == type::int64 || conditional.question != condition::equal;
}

/// Of anything but a reference.
constexpr unsigned bytes_in(storage stored) {
    switch (stored) {
    case storage::int8: return 1;
    case storage::uint16:
    case storage::int16: return 2;
    case storage::int32:
    case storage::float32: return 4;
    default: return 8;
    }
}

constexpr std::uint32_t size_of(storage stored, const object_layout& layout) {
    return stored == storage::reference ? layout.reference_size : bytes_in(stored);
}

constexpr type type_of(storage stored) {
    switch (stored) {
    case storage::int64: return type::int64;
    case storage::float32: return type::float32;
    case storage::float64: return type::float64;
    case storage::reference: return type::reference;
    default: return type::int32;
    }
}

/// Visits each reference to a node in `user`'s state, its callers' and its removed objects. It may change them.
void for_each_state_value(node& user, auto visit) {
    for (frame_state* state = user.state; state != nullptr; state = state->caller) {
        for (frame_state::entry& each : state->values) visit(each.held);
    }
    for (object_state& object : user.removed) {
        for (object_state::member& each : object.members) visit(each.held);
    }
}

}  // namespace vmkit::compiler::ir
