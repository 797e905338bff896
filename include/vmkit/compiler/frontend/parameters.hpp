#pragma once

#include <string_view>
#include <vector>

#include <vmkit/compiler/frontend/cursor.hpp>

namespace vmkit::compiler::frontend {

/// Gives the root scope's registers their first values: the arguments or, for on-stack replacement, all that are live
/// at the loop. An argument has its declared type unless the method may have assigned to it by then.
inline void add_parameters(graph_cursor& at) {
    const scope& root = at.current();
    const java_class& holder = *root.running.holder;
    const code::flow_graph& instructions = root.shape.graph;
    const std::uint32_t entry = root.shape.blocks[0].first;
    std::vector<ir::type> types = types_written_before(root.running, instructions, entry);
    std::vector<ir::reference_facts> facts(types.size());
    std::size_t column = 0;
    const auto declare = [&](ir::type type, const ir::reference_facts& declared) {
        if (types[column] == ir::type::none) types[column] = type;
        facts[column++] = declared;
    };
    if (!root.running.is_static()) {
        declare(ir::type::reference, {true, holder.is_final(), holder.is_interface() ? nullptr : &holder});
    }
    for (const std::string_view type : classfile::parameters{root.running.descriptor()}) {
        declare(type_of_descriptor(type), at.program.declared(holder, type));
    }
    for (std::uint32_t index = 0; index < instructions.size() && at.graph.job().loop != nullptr; ++index) {
        if (instructions[index].result > 0) facts[root.body().column_of(instructions[index].result)] = {};
    }

    at.way().registers.resize(types.size());
    for (column = 0; column < types.size(); ++column) {
        const code::reg slot = root.body().register_of(column);
        if (types[column] == ir::type::none || !root.shape.live.is_live_before(entry, slot)) continue;
        const node pattern{.what = op::parameter, .result = types[column], .number = slot, .facts = facts[column]};
        at.register_at(slot) = &at.append(at.graph.make_node(pattern));
    }
}

}  // namespace vmkit::compiler::frontend
