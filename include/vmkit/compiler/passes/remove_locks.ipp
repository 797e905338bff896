#pragma once

#include <algorithm>
#include <deque>
#include <vector>

#include <vmkit/compiler/ir/memory_model.hpp>
#include <vmkit/compiler/passes/remove_locks.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace lock_removal {

constexpr unsigned deepest_nesting = 32;

/// The newest of the locks that the graph holds at some point.
struct held_lock {
    ir::node* object;
    const held_lock* outer;
    unsigned depth;
    /// An outer one is of the same object.
    bool is_nested;
    /// What a state needs to take the nested ones again.
    std::vector<ir::object_state> owed;
};

class nested_lock_remover {
public:
    explicit nested_lock_remover(ir::graph& graph) : graph_{graph}, at_end_(graph.blocks.size()) {}

    bool run() {
        if (!follow_locks() || redundant_.empty()) return false;
        for (const auto& [removed, held] : owing_) {
            const std::span all = graph_.make_array<ir::object_state>(removed->size() + held->owed.size());
            std::copy(held->owed.begin(), held->owed.end(), std::copy(removed->begin(), removed->end(), all.begin()));
            *removed = all;
        }
        for (ir::node* each : redundant_) graph_.erase(*each);
        graph_.commit();
        return true;
    }

private:
    /// Returns whether locks nest properly, and alike on every path.
    bool follow_locks() {
        for (ir::block* block : graph_.blocks) {
            const held_lock* held = block->predecessors.empty() ? nullptr : at_end_[block->predecessors[0]->index];
            if (block->entry_state != nullptr) note_state(block->entry_removed, held);
            for (ir::node* each : block->nodes) {
                if (each->state != nullptr) note_state(each->removed, held);
                if (each->is(ir::op::lock)) {
                    held = &push(each->input(0).origin(), held);
                    if (held->depth > deepest_nesting) return false;
                    if (held->is_nested) redundant_.push_back(each);
                } else if (each->is(ir::op::unlock) && held != nullptr) {
                    if (held->object != &each->input(0).origin()) return false;
                    if (held->is_nested) redundant_.push_back(each);
                    held = held->outer;
                }
            }
            at_end_[block->index] = held;
        }
        return std::all_of(graph_.blocks.begin(), graph_.blocks.end(), [&](const ir::block* block) {
            const ir::list<ir::block*>& ways = block->predecessors;
            return std::all_of(ways.begin(), ways.end(),
                               [&](ir::block* way) { return at_end_[way->index] == at_end_[ways[0]->index]; });
        });
    }

    const held_lock& push(ir::node& object, const held_lock* outer) {
        held_lock& added = locks_.emplace_back(held_lock{&object, outer, 1, false, {}});
        for (const held_lock* each = outer; each != nullptr; each = each->outer) {
            ++added.depth;
            added.is_nested |= each->object == &object;
        }
        if (outer != nullptr) added.owed = outer->owed;
        if (added.is_nested) {
            const std::span member = graph_.make_array<ir::object_state::member>(1);
            member[0] = {0, ir::storage::reference, &object};
            added.owed.push_back(
                {&graph_.make_node({.what = ir::op::removed_object, .result = ir::type::reference}), member, 1});
        }
        return added;
    }

    void note_state(std::span<ir::object_state>& removed, const held_lock* held) {
        if (held != nullptr && !held->owed.empty()) owing_.emplace_back(&removed, held);
    }

    ir::graph& graph_;
    std::deque<held_lock> locks_;
    /// By block.
    std::vector<const held_lock*> at_end_;
    std::vector<ir::node*> redundant_;
    std::vector<std::pair<std::span<ir::object_state>*, const held_lock*>> owing_;
};

/// Accesses may move into a locked region (JLS 17.4), but a state in between would say that the lock is free.
inline bool join_neighbours(ir::graph& graph) {
    bool changed = false;
    for (ir::block* block : graph.blocks) {
        ir::node* unlock = nullptr;
        for (ir::node* each : block->nodes) {
            if (each->is(ir::op::lock) && unlock != nullptr && &each->input(0).origin() == &unlock->input(0).origin()) {
                graph.erase(*unlock);
                graph.erase(*each);
                changed = true;
            }
            if (each->state != nullptr || each->is(ir::op::call_leaf) || is_ordered(*each)) {
                unlock = each->is(ir::op::unlock) ? each : nullptr;
            }
        }
    }
    if (changed) graph.commit();
    return changed;
}

}  // namespace lock_removal

VMKIT_DECL bool remove_locks(ir::graph& graph) {
    const bool removed_nested = lock_removal::nested_lock_remover{graph}.run();
    return lock_removal::join_neighbours(graph) || removed_nested;
}

}  // namespace vmkit::compiler::passes
