#pragma once

#include <bit>

#include <vmkit/compiler/ir/memory_model.hpp>
#include <vmkit/compiler/ir/printing.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/support/concat.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {
namespace printing {

inline std::string name_of_value(const node& value) {
    if (value.is(op::object_constant)) return concat("object", value.id);
    if (!value.is(op::constant)) return concat('v', value.id);
    switch (value.result) {
    case type::int32: return concat(value.signed_value());
    case type::int64: return concat(value.number, 'L');
    case type::float32: return concat(std::bit_cast<float>(static_cast<std::uint32_t>(value.number)), 'F');
    case type::float64: return concat(std::bit_cast<double>(value.number));
    case type::reference: return "null";
    default: return "erased";
    }
}

inline std::string_view name_of_reason(deopt_reason reason) {
    switch (reason) {
    case deopt_reason::exception: return "exception";
    case deopt_reason::slow_path: return "slow_path";
    case deopt_reason::unresolved: return "unresolved";
    case deopt_reason::untaken_path: return "untaken_path";
    case deopt_reason::other_class: return "other_class";
    case deopt_reason::loop_check: return "loop_check";
    case deopt_reason::declined: return "declined";
    case deopt_reason::changed_final: return "changed_final";
    case deopt_reason::initialization: return "initialization";
    }
    return "?";
}

inline std::string name_of_method(const method& named) { return concat(named.holder->name(), '.', named.name()); }

inline std::string mnemonic(const node& printed) {
    const std::string_view name = name_of(printed.what);
    if (printed.is(op::guard) || printed.is(op::branch) || printed.is(op::test) || printed.is(op::select)) {
        return concat(name, printed.is_negated ? " not " : " ", name_of(printed.question));
    }
    const std::string order = is_ordered(printed) ? concat(' ', name_of(printed.order)) : "";
    if (printed.is(op::narrow) || (printed.what >= op::load_field && printed.what <= op::compare_exchange)) {
        return concat(name, '.', name_of(printed.stored), order);
    }
    return printed.result == type::none ? concat(name, order) : concat(name, '.', name_of(printed.result));
}

/// Only the innermost frame's registers: those of its callers would repeat on every line.
inline std::string describe(const frame_state& state) {
    std::string text = " {";
    if (state.running != nullptr) {
        text += concat(name_of_method(*state.running), '@', state.pc - state.running->start.get());
    }
    for (const frame_state::entry& each : state.values) text += concat(" r", each.slot, '=', name_of_value(*each.held));
    return text + (state.caller != nullptr ? " ...}" : "}");
}

inline std::string heading(const block& printed) {
    std::string text = concat('b', printed.index);
    for (const block* const& source : printed.predecessors) {
        text += concat(&source == printed.predecessors.data() ? " from b" : ", b", source->index);
    }
    text += concat("; frequency ", printed.frequency);
    if (printed.enclosing != nullptr) text += concat("; loop b", printed.enclosing->header->index);
    return text;
}

inline std::string lines_of(const block& printed) {
    std::string text = heading(printed) + '\n';
    for (const node* const phi : printed.phis) text += concat("  ", to_text(*phi), '\n');
    for (const node* const each : printed.nodes) text += concat("  ", to_text(*each), '\n');
    return text;
}

inline std::string quoted(std::string_view text) {
    std::string result = "\"";
    for (const char each : text) {
        if (each == '"' || each == '\\' || each == '\n') result += '\\';
        result += each == '\n' ? 'l' : each;  // `\l` ends a line that is set flush left.
    }
    return result + '"';
}

}  // namespace printing

VMKIT_DECL std::string to_text(const node& printed) {
    using namespace printing;
    std::string text = printed.result == type::none ? "" : name_of_value(printed) + " = ";
    text += mnemonic(printed);
    for (node* const& input : printed.inputs) {
        text += concat(&input == printed.inputs.data() ? " " : ", ", name_of_value(*input));
    }
    if (printed.number != 0) text += concat(" #", printed.number);
    if (printed.subject != nullptr) text += concat(' ', printed.subject->name());
    if (printed.owner != nullptr && !printed.owner->nodes.empty() && &printed.owner->terminator() == &printed) {
        for (const block* const target : printed.owner->successors) text += concat(" -> b", target->index);
    }
    if (printed.facts.is_non_null) text += " !null";
    if (printed.facts.bound != nullptr)
        text += concat(printed.facts.is_exact ? " =" : " <:", printed.facts.bound->name());
    if (printed.is(op::guard) || printed.is(op::exit)) text += concat(" (", name_of_reason(printed.reason), ')');
    if (printed.state != nullptr) text += describe(*printed.state);
    for (const object_state& object : printed.removed) text += concat(" removed ", name_of_value(*object.removed));
    return text;
}

VMKIT_DECL std::string to_text(const graph& printed) {
    std::string text;
    for (const block* const each : printed.blocks) text += printing::lines_of(*each);
    return text;
}

VMKIT_DECL std::string to_graphviz(const graph& printed, std::string_view title) {
    std::string text = concat("digraph ", printing::quoted(title), " {\n  node [shape=box, fontname=monospace];\n");
    for (const block* const each : printed.blocks) {
        text += concat("  b", each->index, " [label=", printing::quoted(printing::lines_of(*each)), "];\n");
        for (const block* const target : each->successors) {
            text += concat("  b", each->index, " -> b", target->index,
                           target->index <= each->index ? " [style=dashed];\n" : ";\n");
        }
    }
    return text + "}\n";
}

}  // namespace vmkit::compiler::ir
