#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/code/body.hpp>
#include <vmkit/compiler/ir/copier.hpp>
#include <vmkit/compiler/passes/escape_analysis/sinking.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/classes/method.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace sinking {

using ir::op;

/// Each takes a walk over the graph.
constexpr std::size_t most_attempts = 8;
/// The most that is still cold, as a share of the allocation's frequency.
constexpr double cold_share = 0.5;

struct instance {
    ir::node* made;
    /// Dominates every use through which it escapes.
    ir::block* cold = nullptr;
    bool must_stay = false;
    /// The guards and refinements of it.
    std::vector<ir::node*> aliases{};
    std::vector<ir::node*> stores{};

    void note_use(ir::node& user, std::size_t input_index) {
        if (user.is(op::guard) || user.is(op::refine)) {
            // A path that mistakes its class cannot be taken, but would have it copy fields that it lacks.
            const java_class* const bound = input_index == 0 ? user.facts.bound : nullptr;
            must_stay |= bound != nullptr && bound != made->subject && !made->subject->is_subtype_of(*bound);
            if (input_index == 0) aliases.push_back(&user);
        } else if (user.is(op::store_field) && input_index == 0) {
            stores.push_back(&user);
        } else if (user.is(op::lock) || user.is(op::unlock) || user.is(op::phi) || user.is(op::keep_alive)) {
            must_stay = true;
        } else if (!user.is(op::load_field) && !user.is(op::class_of) && !user.is(op::branch) && !user.is(op::test)) {
            if (cold == nullptr) cold = user.owner;
            while (!dominates(*cold, *user.owner)) cold = cold->dominator;
        }
    }

    /// Moves `cold` up to the branch that leads to it, out of any loop that would make the copy twice.
    bool settle_on_block() {
        if (must_stay || cold == nullptr) return false;
        const ir::block& home = *made->owner;
        const auto repeats = [&] { return cold->enclosing != nullptr && !contains(*cold->enclosing, home); };
        while (cold != &home && (cold->predecessors.size() != 1 || repeats())) cold = cold->dominator;
        return cold != &home && cold->frequency <= cold_share * home.frequency;
    }
};

inline std::vector<instance> find_instances(const ir::graph& graph) {
    std::vector<instance> found;
    // By node id, from 1.
    std::vector<std::uint32_t> places(graph.node_count());
    const auto note_uses = [&](ir::node& user) {
        for (std::size_t index = 0; index < user.inputs.size(); ++index) {
            const std::uint32_t place = places[user.input(index).origin().id];
            if (place != 0) found[place - 1].note_use(user, index);
        }
    };
    for (ir::block* block : graph.blocks) {
        for (ir::node* each : block->nodes) {
            note_uses(*each);
            if (each->is(op::allocate_instance) && each->subject->kind == shape_kind::plain &&
                !each->subject->has_finalizer) {
                found.push_back({each});
                places[each->id] = static_cast<std::uint32_t>(found.size());
            }
        }
    }
    for (ir::block* block : graph.blocks) {
        for (ir::node* phi : block->phis) note_uses(*phi);
    }
    std::erase_if(found, [](instance& each) { return !each.settle_on_block(); });
    return found;
}

/// Whether the object is still needed where a path leaves the blocks that `cold` dominates.
inline bool outlives_cold_blocks(ir::graph& graph, const instance& asked) {
    bool is_needed = false;
    const auto note = [&](ir::node* value) { is_needed |= &value->origin() == asked.made; };
    const std::uint32_t walk = graph.begin_state_walk();
    std::vector<bool> is_seen(graph.blocks.size());
    for (std::vector<ir::block*> waiting{asked.cold}; !waiting.empty() && !is_needed;) {
        ir::block& block = *waiting.back();
        waiting.pop_back();
        if (is_seen[block.index] || &block == asked.made->owner || !dominates(*asked.made->owner, block)) continue;
        is_seen[block.index] = true;
        waiting.insert(waiting.end(), block.successors.begin(), block.successors.end());
        if (dominates(*asked.cold, block)) continue;
        for_each_new_state_value(block.entry_state, block.entry_removed, walk, note);
        for (ir::node* each : block.nodes) {
            std::for_each(each->inputs.begin(), each->inputs.end(), note);
            for_each_new_state_value(each->state, each->removed, walk, note);
        }
    }
    return is_needed;
}

inline bool has_handler(const ir::node& thrower) {
    for (const ir::frame_state* state = thrower.state; state != nullptr; state = state->caller) {
        if (state->running == nullptr) continue;
        const code::body& running = *state->running->body;
        for (const code::handler& each : running.handlers()) {
            if (each.covers(running.origin_of(state->pc))) return true;
        }
    }
    return false;
}

/// An allocation needs a state from which the interpreter could go on. An earlier node's will do if nothing has been
/// written since; the original allocation's, if only the object has. Any state but that one has the object in it, so a
/// full heap could not resume there, and the allocation's handlers would be passed over.
inline const ir::node* find_resumption(const instance& asked) {
    bool needs_own_state = has_handler(*asked.made);
    for (const ir::block* block = asked.cold; block->predecessors.size() == 1;) {
        block = block->predecessors.front();
        for (auto each = block->nodes.rbegin(); each != block->nodes.rend(); ++each) {
            const ir::node& earlier = **each;
            if (&earlier == asked.made || (earlier.is(op::guard) && !earlier.state_is_off_path && !needs_own_state))
                return &earlier;
            if (earlier.is(op::store_field) && &earlier.input(0).origin() == asked.made) {
                needs_own_state = true;
            } else if (effects_of(earlier).writes_memory || earlier.is(op::call_leaf)) {
                return nullptr;
            }
        }
    }
    return nullptr;
}

inline void give_copy(ir::graph& graph, const instance& original, const ir::node& resumption) {
    ir::block& cold = *original.cold;
    ir::node& copy = graph.make_node(*original.made);
    copy.state = resumption.state;
    copy.removed = resumption.removed;

    std::vector<ir::node*> added{&copy};
    for (const ir::node* store : original.stores) {
        const auto is_copied = [&](ir::node* each) {
            return each->is(op::load_field) && each->number == store->number;
        };
        if (dominates(cold, *store->owner) || std::any_of(added.begin(), added.end(), is_copied)) continue;
        const ir::storage stored = store->stored;
        ir::node& member = graph.make_node(
            {.what = op::load_field, .result = type_of(stored), .stored = stored, .number = store->number},
            {original.made});
        added.push_back(&member);
        added.push_back(
            &graph.make_node({.what = op::store_field, .stored = stored, .number = store->number}, {&copy, &member}));
    }

    ir::copier images{graph};
    images.substitute(*original.made, copy);
    for (const ir::node* alias : original.aliases) images.substitute(*alias, copy);
    for (ir::block* block : graph.blocks) {
        if (!dominates(cold, *block)) continue;
        block->entry_state = images.copy(block->entry_state);
        block->entry_removed = images.copy(block->entry_removed);
        for (ir::node* each : block->nodes) {
            for (ir::node*& input : each->inputs) input = &images.image_of(*input);
            each->state = images.copy(each->state);
            each->removed = images.copy(each->removed);
        }
    }
    for (ir::node* each : added) each->owner = &cold;
    cold.nodes.insert(cold.nodes.begin(), added.begin(), added.end());
}

}  // namespace sinking

/// One object at a time, since a copy changes the uses of the objects that it holds.
VMKIT_DECL bool copy_into_cold_blocks(ir::graph& graph) {
    const std::vector<sinking::instance> found = sinking::find_instances(graph);
    for (const sinking::instance& each : std::span{found}.first(std::min(found.size(), sinking::most_attempts))) {
        const ir::node* const resumption = sinking::find_resumption(each);
        if (resumption == nullptr || sinking::outlives_cold_blocks(graph, each)) continue;
        sinking::give_copy(graph, each, *resumption);
        return true;
    }
    return false;
}

}  // namespace vmkit::compiler::passes
