#pragma once

#include <utility>
#include <vector>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/compiler/passes/eliminate_loads.hpp>
#include <vmkit/compiler/passes/loads/memory_state.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace loads {

class eliminator {
public:
    explicit eliminator(graph& changed)
        : graph_{changed},
          writes_{loop_writes::of_all(changed)},
          at_end_(changed.blocks.size()),
          carried_(writes_.size()) {}

    bool run() {
        for (block* const each : graph_.blocks) {
            memory_state memory = state_at_start(*each);
            for (node* const member : each->nodes) visit(*member, memory);
            close_loops(*each, memory);
            if (!each->successors.empty()) at_end_[each->index] = {std::move(memory), each->successors.size()};
        }
        if (changed_) graph_.commit();
        return changed_;
    }

private:
    static constexpr std::size_t widest_merge = 8;
    static constexpr std::size_t most_carried = 4;

    struct final_state {
        memory_state memory;
        std::size_t readers = 0;
    };

    memory_state take_state_of(const block& source) {
        final_state& found = at_end_[source.index];
        return --found.readers == 0 ? std::move(found.memory) : found.memory;
    }

    memory_state state_at_start(block& entered) {
        if (entered.predecessors.empty()) return {};
        memory_state memory = take_state_of(*entered.predecessors.front());
        if (entered.is_loop_header()) {
            enter_loop(entered, memory);
        } else if (entered.predecessors.size() > 1) {
            std::vector<memory_state> others;
            for (const block* const source : std::span{entered.predecessors}.subspan(1)) {
                others.push_back(take_state_of(*source));
            }
            std::erase_if(memory.cells, [&](memory_state::cell& each) { return !merge(entered, each, others); });
            std::erase_if(memory.fresh, [&](memory_state::fresh_object& each) { return !merge(each, others); });
        }
        return memory;
    }

    node& add_phi(block& merging, node& first_input) {
        node& phi = graph_.make_node({.what = op::phi, .result = first_input.result});
        phi.inputs = graph_.make_array<node*>(merging.predecessors.size());
        std::fill(phi.inputs.begin(), phi.inputs.end(), &first_input);
        phi.owner = &merging;
        merging.phis.push_back(&phi);
        changed_ = true;
        return phi;
    }

    bool merge(block& merging, memory_state::cell& merged, const std::vector<memory_state>& others) {
        bool differs = false;
        const node* const access = merged.access;
        for (const memory_state& other : others) {
            const memory_state::cell* const found = other.find(*merged.access);
            if (found == nullptr) return false;
            differs |= found->held != merged.held;
            // What one path knew of the holder's class need not hold on the others.
            if (!implies(found->access->input(0).facts, access->input(0).facts)) return false;
        }
        if (!differs) return true;
        if (others.size() >= widest_merge) return false;
        node& phi = add_phi(merging, *merged.held);
        for (std::size_t index = 0; index < others.size(); ++index)
            phi.inputs[index + 1] = others[index].find(*access)->held;
        merged.held = &phi;
        return true;
    }

    static bool merge(memory_state::fresh_object& merged, const std::vector<memory_state>& others) {
        for (const memory_state& other : others) {
            const auto found = std::find_if(other.fresh.begin(), other.fresh.end(),
                                            [&](const auto& each) { return each.allocation == merged.allocation; });
            if (found == other.fresh.end()) return false;
            merged.written |= found->written;
        }
        return true;
    }

    /// A field that only its own stores change goes round the loop in a phi.
    void enter_loop(block& header, memory_state& memory) {
        const loop_writes& writes = writes_[header.index];
        std::vector<memory_state::cell>& carried = carried_[header.index];
        std::erase_if(memory.cells, [&](memory_state::cell& each) {
            if (!writes.may_overwrite(*each.access)) return false;
            const block* const checked_in = each.access->input(0).owner;
            const bool can_reload =
                is_field_access(*each.access) && (checked_in == nullptr || dominates(*checked_in, header));
            if (!can_reload || carried.size() == most_carried || !writes.writes_only_directly(*each.access))
                return true;
            each.held = &add_phi(header, *each.held);
            carried.push_back(each);
            return false;
        });
        if (writes.may_write_anything()) memory.fresh.clear();
        for (const node* const writer : writes.writers()) memory.forget_zeros(*writer);
    }

    void close_loops(block& latch, const memory_state& memory) {
        for (std::size_t way = 0; way < latch.successors.size(); ++way) {
            const block& header = *latch.successors[way];
            if (header.index > latch.index) continue;
            for (const auto& [access, phi] : carried_[header.index]) {
                const memory_state::cell* const known = memory.find(*access);
                phi->inputs[graph::predecessor_index(latch, way)] =
                    known != nullptr ? known->held : &reload(latch, *access);
            }
        }
    }

    node& reload(block& where, const node& access) {
        const node pattern{
            .what = op::load_field, .result = type_of(access.stored), .stored = access.stored, .number = access.number};
        return where.insert_before_terminator(graph_.make_node(pattern, {access.inputs[0]}));
    }

    void visit(node& visited, memory_state& memory) {
        for (node*& input : visited.inputs) input = &graph::current(*input);
        if (visited.is(op::allocate_instance) || visited.is(op::allocate_array))
            return memory.remember_allocation(visited);
        if (is_plain_load(visited)) return visit_load(visited, memory);
        if (is_plain_store(visited)) return visit_store(visited, memory);
        if (effects_of(visited).writes_memory) memory.forget(visited);
    }

    void visit_load(node& load, memory_state& memory) {
        const memory_state::cell* const known = memory.find(load);
        node* const value = known != nullptr             ? known->held
                            : memory.is_still_zero(load) ? &graph_.constant(load.result, 0)
                                                         : fold(graph_, load);
        if (value == nullptr) return memory.remember(load, load);
        changed_ = true;
        if (load.stored > storage::int16 || (known == nullptr || is_exact(*value, load.stored)))
            return graph::replace(load, *value);
        load.what = op::narrow;
        load.number = 0;
        load.inputs = load.inputs.first(1);
        load.inputs[0] = value;
    }

    /// Whether a narrow store would keep all of it. A phi made here may still lack inputs.
    static bool is_exact(node& value, storage stored) {
        return !value.is(op::phi) && range_of(value).is_within(range_of(stored));
    }

    void visit_store(node& store, memory_state& memory) {
        node& value = *store.inputs.back();
        if (value.is(op::constant) && value.number == 0 && memory.is_still_zero(store)) {
            changed_ = true;
            return graph_.erase(store);
        }
        memory.forget(store);
        memory.remember(store, value);
    }

    graph& graph_;
    /// These three go by a block's index.
    const std::vector<loop_writes> writes_;
    std::vector<final_state> at_end_;
    std::vector<std::vector<memory_state::cell>> carried_;
    bool changed_ = false;
};

}  // namespace loads

VMKIT_DECL bool eliminate_loads(ir::graph& graph) { return loads::eliminator{graph}.run(); }

}  // namespace vmkit::compiler::passes
