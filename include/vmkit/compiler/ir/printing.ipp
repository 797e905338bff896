#pragma once

#include <bit>

#include <vmkit/compiler/ir/memory_model.hpp>
#include <vmkit/compiler/ir/printing.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>

namespace vmkit::compiler::ir {
namespace printing {

inline std::string name_of_value(const node& value) {
    if (value.is(op::object_constant)) return formatted("object{}", value.id);
    if (!value.is(op::constant)) return formatted("v{}", value.id);
    switch (value.result) {
    case type::int32: return formatted("{}", value.signed_value());
    case type::int64: return formatted("{}L", value.number);
    case type::float32: return formatted("{}F", std::bit_cast<float>(static_cast<std::uint32_t>(value.number)));
    case type::float64: return formatted("{}", std::bit_cast<double>(value.number));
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

inline std::string name_of_method(const method& named) {
    return formatted("{}.{}", named.holder->name(), named.name());
}

inline std::string mnemonic(const node& printed) {
    const std::string_view name = name_of(printed.what);
    if (printed.is(op::guard) || printed.is(op::branch) || printed.is(op::test) || printed.is(op::select)) {
        return formatted("{}{}{}", name, printed.is_negated ? " not " : " ", name_of(printed.question));
    }
    const std::string order = is_ordered(printed) ? formatted(" {}", name_of(printed.order)) : "";
    if (printed.is(op::narrow) || (printed.what >= op::load_field && printed.what <= op::compare_exchange)) {
        return formatted("{}.{}{}", name, name_of(printed.stored), order);
    }
    return printed.result == type::none ? formatted("{}{}", name, order)
                                        : formatted("{}.{}", name, name_of(printed.result));
}

/// Only the innermost frame's registers: those of its callers would repeat on every line.
inline std::string describe(const frame_state& state) {
    std::string text = " {";
    if (state.running != nullptr) {
        text += formatted("{}@{}", name_of_method(*state.running), state.pc - state.running->start.get());
    }
    for (const frame_state::entry& each : state.values)
        text += formatted(" r{}={}", each.slot, name_of_value(*each.held));
    return text + (state.caller != nullptr ? " ...}" : "}");
}

inline std::string heading(const block& printed) {
    std::string text = formatted("b{}", printed.index);
    for (const block* const& source : printed.predecessors) {
        text += formatted("{}{}", &source == printed.predecessors.data() ? " from b" : ", b", source->index);
    }
    text += formatted("; frequency {}", printed.frequency);
    if (printed.enclosing != nullptr) text += formatted("; loop b{}", printed.enclosing->header->index);
    return text;
}

inline std::string lines_of(const block& printed) {
    std::string text = heading(printed) + '\n';
    for (const node* const phi : printed.phis) text += formatted("  {}\n", to_text(*phi));
    for (const node* const each : printed.nodes) text += formatted("  {}\n", to_text(*each));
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
        text += formatted("{}{}", &input == printed.inputs.data() ? " " : ", ", name_of_value(*input));
    }
    if (printed.number != 0) text += formatted(" #{}", printed.number);
    if (printed.subject != nullptr) text += formatted(" {}", printed.subject->name());
    if (printed.owner != nullptr && !printed.owner->nodes.empty() && &printed.owner->terminator() == &printed) {
        for (const block* const target : printed.owner->successors) text += formatted(" -> b{}", target->index);
    }
    if (printed.facts.is_non_null) text += " !null";
    if (printed.facts.bound != nullptr)
        text += formatted("{}{}", printed.facts.is_exact ? " =" : " <:", printed.facts.bound->name());
    if (printed.is(op::guard) || printed.is(op::exit)) text += formatted(" ({})", name_of_reason(printed.reason));
    if (printed.state != nullptr) text += describe(*printed.state);
    for (const object_state& object : printed.removed) text += formatted(" removed {}", name_of_value(*object.removed));
    return text;
}

VMKIT_DECL std::string to_text(const graph& printed) {
    std::string text;
    for (const block* const each : printed.blocks) text += printing::lines_of(*each);
    return text;
}

VMKIT_DECL std::string to_graphviz(const graph& printed, std::string_view title) {
    std::string text = formatted("digraph {} {{\n  node [shape=box, fontname=monospace];\n", printing::quoted(title));
    for (const block* const each : printed.blocks) {
        text += formatted("  b{} [label={}];\n", each->index, printing::quoted(printing::lines_of(*each)));
        for (const block* const target : each->successors) {
            text += formatted("  b{} -> b{}{}", each->index, target->index,
                              target->index <= each->index ? " [style=dashed];\n" : ";\n");
        }
    }
    return text + "}\n";
}

}  // namespace vmkit::compiler::ir
