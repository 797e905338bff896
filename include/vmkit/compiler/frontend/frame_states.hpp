#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include <vmkit/compiler/frontend/cursor.hpp>

/// The interpreter's frames as deoptimisation would rebuild them.
namespace vmkit::compiler::frontend {

inline ir::frame_state& capture_state(graph_cursor& at, code::code_pointer pc, auto is_needed) {
    const scope& current = at.current();
    const std::vector<node*>& registers = at.way().registers;
    boost::container::small_vector<ir::frame_state::entry, 32> captured;
    for (std::size_t column = 0; column < registers.size(); ++column) {
        const code::reg slot = current.body().register_of(column);
        if (registers[column] != nullptr && is_needed(slot)) captured.push_back({slot, &registers[column]->origin()});
    }
    const std::span<ir::frame_state::entry> entries = at.graph.make_array<ir::frame_state::entry>(captured.size());
    std::ranges::copy(captured, entries.begin());
    return at.graph.make<ir::frame_state>(&current.running, pc, current.caller_state, entries);
}

inline ir::frame_state& state_before(graph_cursor& at) {
    scope& current = at.current();
    if (current.state_before == nullptr) {
        current.state_before =
            &capture_state(at, current.pc(), [&](code::reg slot) { return current.is_live_before(slot); });
    }
    return *current.state_before;
}

/// The callee has the arguments, and a handler may need a variable that the result is about to replace.
inline ir::frame_state& state_in_call(graph_cursor& at, const code::call_site& site) {
    const scope& current = at.current();
    const bool has_handlers = current.body().handler_count != 0;
    return capture_state(at, pointer_at<std::byte>(address_of(&site.result())), [&](code::reg slot) {
        if (has_handlers && !current.body().is_temporary(slot)) return current.is_live_before(slot);
        return slot != site.result() && current.is_live_after(slot);
    });
}

inline node& add_with_state(graph_cursor& at, node pattern, std::initializer_list<node*> inputs = {}) {
    pattern.state = &state_before(at);
    return at.append(at.graph.make_node(pattern, inputs));
}

}  // namespace vmkit::compiler::frontend
