#pragma once

#include <algorithm>

#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {

VMKIT_DECL block& graph::add_block(double frequency) {
    block& added = make<block>(&arena_);
    added.frequency = frequency;
    added.index = static_cast<std::uint32_t>(blocks.size());
    blocks.push_back(&added);
    return added;
}

VMKIT_DECL node& graph::make_node(const node& pattern, std::span<node* const> inputs) {
    node& made = make<node>(pattern);
    made.id = node_count_++;
    made.owner = nullptr;
    made.replacement = nullptr;
    made.inputs = inputs.empty() ? std::span<node*>{} : make_array<node*>(inputs.size());
    std::copy(inputs.begin(), inputs.end(), made.inputs.begin());
    return made;
}

VMKIT_DECL node& graph::constant(type result, std::uint64_t bits) {
    if (result == type::int32 || result == type::float32) bits = static_cast<std::uint32_t>(bits);
    for (auto [each, end] = constants_.equal_range(bits); each != end; ++each) {
        if (each->second->result == result) return *each->second;
    }
    node& made = make_node({.what = op::constant, .result = result, .number = static_cast<std::int64_t>(bits)});
    constants_.emplace(bits, &made);
    return made;
}

VMKIT_DECL void graph::append_input(node& phi, node& input) {
    const std::span<node*> longer = make_array<node*>(phi.inputs.size() + 1);
    std::copy(phi.inputs.begin(), phi.inputs.end(), longer.begin());
    longer.back() = &input;
    phi.inputs = longer;
}

VMKIT_DECL void graph::add_edge(block& from, block& to) {
    from.successors.push_back(&to);
    to.predecessors.push_back(&from);
}

VMKIT_DECL std::size_t graph::predecessor_index(const block& from, std::size_t successor_index) {
    const block* const to = from.successors[successor_index];
    auto parallel_edges = std::count(from.successors.data(), from.successors.data() + successor_index, to);
    std::size_t index = 0;
    while (to->predecessors[index] != &from || parallel_edges-- > 0) ++index;
    return index;
}

VMKIT_DECL void graph::remove_edge(block& from, std::size_t successor_index) {
    block& to = *from.successors[successor_index];
    const auto index = static_cast<std::ptrdiff_t>(predecessor_index(from, successor_index));
    from.successors.erase(from.successors.begin() + static_cast<std::ptrdiff_t>(successor_index));
    to.predecessors.erase(to.predecessors.begin() + index);
    for (node* const phi : to.phis) {
        std::copy(phi->inputs.begin() + index + 1, phi->inputs.end(), phi->inputs.begin() + index);
        phi->inputs = phi->inputs.first(phi->inputs.size() - 1);
    }
}

VMKIT_DECL block& graph::split_edge(block& from, std::size_t successor_index) {
    block& to = *from.successors[successor_index];
    block& between = add_block(std::min(from.frequency, to.frequency));
    between.append(make_node({.what = op::jump}));
    to.predecessors[predecessor_index(from, successor_index)] = &between;
    from.successors[successor_index] = &between;
    between.predecessors.push_back(&from);
    between.successors.push_back(&to);
    return between;
}

VMKIT_DECL void graph::commit() {
    const std::uint32_t walk = begin_state_walk();
    const auto update = [](node*& used) { used = &current(*used); };
    for (block* const each : blocks) {
        for (list<node*>* const members : {&each->phis, &each->nodes}) {
            std::erase_if(*members, [](const node* member) { return member->replacement != nullptr; });
            for (node* const user : *members) {
                for (node*& input : user->inputs) update(input);
                for_each_new_state_value(user->state, user->removed, walk, update);
            }
        }
        for_each_new_state_value(each->entry_state, each->entry_removed, walk, update);
    }
}

}  // namespace vmkit::compiler::ir
