#pragma once

#include <utility>
#include <vector>

#include <vmkit/compiler/frontend/frame_states.hpp>

/// How paths pass from one basic block of a scope to the next.
namespace vmkit::compiler::frontend {

inline void jump_to_block(ir::graph& graph, const path& from, ir::block& target) {
    confluence::append(*from.end, graph.make_node({.what = op::jump}));
    ir::graph::add_edge(*from.end, target);
}

/// The path waits at the instruction `target`, unless this is the back edge of a loop.
inline void arrive(graph_cursor& at, path&& arriving, std::uint32_t target) {
    scope& current = at.current();
    const std::uint32_t number = current.within->successor_at(target);
    const path& header = current.headers[number];
    if (header.end == nullptr) return current.waiting[number].push_back(std::move(arriving));

    jump_to_block(at.graph, arriving, *header.end);
    for (std::size_t column = 0; column < header.registers.size(); ++column) {
        node* const phi = header.registers[column];
        if (phi == nullptr || !current.shape.blocks[number].assigned[column]) continue;
        at.graph.append_input(*phi, arriving.best_known(*arriving.registers[column]));
    }
}

inline flow go_to(graph_cursor& at, std::uint32_t target) {
    arrive(at, at.take_path(), target);
    return flow::moved;
}

/// Makes a phi for each register that the loop assigns.
inline void open_loop(graph_cursor& at) {
    scope& current = at.current();
    path& way = at.way();
    ir::block& header = at.graph.add_block(way.end->frequency * current.within->iterations);
    current.state_before = nullptr;
    if (!current.has_failed(deopt_reason::loop_check)) header.entry_state = &state_before(at);
    jump_to_block(at.graph, way, header);
    for (path::final_field& each : way.final_fields) each.is_in_doubt = true;
    way.end = &header;
    for (std::size_t column = 0; column < way.registers.size(); ++column) {
        node*& held = way.registers[column];
        if (!current.is_live_before(current.body().register_of(column))) held = nullptr;
        if (held == nullptr || !current.within->assigned[column]) continue;
        held = &at.append(at.graph.make_node({.what = op::phi, .result = held->result}, {&at.best_known(*held)}));
    }
}

/// Goes on with the paths that wait at a basic block.
inline void enter_block(graph_cursor& at, std::uint32_t number) {
    scope& current = at.current();
    current.within = &current.shape.blocks[number];
    current.index = current.within->first;
    std::vector<path> arriving = std::move(current.waiting[number]);
    at.merge(arriving, [&](code::reg slot) { return current.is_live_before(slot); });
    if (!current.shape.is_header(number)) return;
    open_loop(at);
    current.headers[number] = at.way();
}

/// `result` is null for void.
[[gnu::noinline]] inline flow return_from_scope(graph_cursor& at, node* result) {
    if (at.current().caller != nullptr) {
        at.way().registers = {result};
        at.current().returned.push_back(at.take_path());
    } else if (result != nullptr) {
        at.append(at.graph.make_node({.what = op::return_value}, {result}));
    } else {
        at.append(at.graph.make_node({.what = op::return_value}));
    }
    return at.end_path();
}

}  // namespace vmkit::compiler::frontend
