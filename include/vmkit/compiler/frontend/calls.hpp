#pragma once

#include <utility>
#include <vector>

#include <vmkit/compiler/frontend/checks.hpp>
#include <vmkit/compiler/frontend/inliner.hpp>
#include <vmkit/compiler/frontend/intrinsics.hpp>
#include <vmkit/runtime/frames/frame.hpp>

/// A call of a method that is known, or whose address a node computes.
namespace vmkit::compiler::frontend {

/// Builds the graph of a scope, from the cursor's path. It is defined in builder.ipp, above all that it calls.
void build_scope(graph_cursor& at, inliner& inlining, scope& built);

struct invocation {
    invocation(graph_cursor& at, const code::call_site& called) : site{called} {
        for (const code::in<code::any> argument : site.arguments()) arguments.push_back(&at.read(argument.slot));
    }

    const code::call_site& site;
    std::vector<node*> arguments;
};

/// The ways through one call instruction, which meet again after it.
class call_alternatives {
public:
    explicit call_alternatives(graph_cursor& at) : at_{at} {}

    /// Has `build` go where the condition holds. The cursor then stands where it does not.
    void add_if(node& conditional, double probability, auto build) {
        path otherwise = at_.follow(at_.fork(conditional, probability));
        build();
        keep(at_.follow(std::move(otherwise)));
    }

    /// The cursor's own path is the last.
    flow merge() {
        keep(at_.take_path());
        if (ways_.empty()) return flow::moved;
        at_.merge(ways_, [this](code::reg slot) { return at_.current().is_live_after(slot); });
        return flow::next;
    }

private:
    void keep(path way) {
        if (way.end != nullptr) ways_.push_back(std::move(way));
    }

    graph_cursor& at_;
    std::vector<path> ways_;
};

inline flow finish_call(graph_cursor& at, const code::call_site& site, node* result) {
    if (at.has_ended()) return flow::moved;
    if (site.result() != code::no_register) at.register_at(site.result()) = result;
    return flow::next;
}

inline flow call_address(graph_cursor& at, const invocation& made, node& target) {
    const scope& current = at.current();
    std::vector<node*> inputs{&target};
    inputs.insert(inputs.end(), made.arguments.begin(), made.arguments.end());
    const std::string_view returned = result_descriptor(current.running, made.site.pool_index);
    const bool takes_exception = expects_exception(current);
    const node pattern{.what = op::call,
                       .result = type_of_descriptor(returned),
                       .number = takes_exception ? 1 : 0,
                       .facts = at.program.declared(*current.running.holder, returned),
                       .state = &state_in_call(at, made.site)};
    node& result = at.append(at.graph.make_node(pattern, inputs));
    if (takes_exception) branch_on_exception(at, *pattern.state);
    return finish_call(at, made.site, &result);
}

inline flow call_leaf(graph_cursor& at, const invocation& made, const method& callee, const leaf_function& leaf) {
    const std::string_view returned = classfile::return_descriptor(callee.descriptor());
    const ir::type result = type_of_descriptor(returned);
    const bool gives_word = leaf.may_decline && result != ir::type::reference;
    const node pattern{
        .what = op::call_leaf,
        .result = gives_word ? ir::type::int64 : result,
        .number = static_cast<std::int64_t>(address_of(&leaf)),
        .facts = leaf.may_decline ? ir::reference_facts{} : at.program.declared(*callee.holder, returned)};
    node& answer = at.append(at.graph.make_node(pattern, made.arguments));
    if (!leaf.may_decline) return finish_call(at, made.site, &answer);

    node& declined = at.graph.constant(answer.result, gives_word ? leaf_function::declined : 0);
    call_alternatives ways{at};
    if (at.current().has_failed(deopt_reason::declined)) {
        constexpr double declining_share = 0.05;
        ways.add_if(at.graph.make_node({.what = op::branch}, {&answer, &declined}), declining_share,
                    [&] { call_address(at, made, at.address_constant(&callee)); });
    } else {
        guard(at, {.is_negated = true, .reason = deopt_reason::declined}, answer, &declined);
    }
    const bool is_widened = result == ir::type::int32;
    finish_call(at, made.site, is_widened ? &at.add({.what = op::convert, .result = result}, {&answer}) : &answer);
    return ways.merge();
}

inline flow inline_call(graph_cursor& at, inliner& inlining, const invocation& made, const method& callee) {
    const scope& caller = at.current();
    scope inlined{.running = callee,
                  .shape = inlining.outline_of(callee),
                  .caller = &caller,
                  .caller_state = &state_in_call(at, made.site),
                  .depth = caller.depth + 1,
                  .stack_size = caller.stack_size + callee.body->frame_size + sizeof(frame)};
    const double frequency = at.way().end->frequency;
    std::vector<node*> own_registers = std::exchange(at.way().registers, made.arguments);
    at.way().registers.resize(inlined.body().column_count());
    build_scope(at, inlining, inlined);

    // Gives the one register that these paths have.
    const auto come_back = [&](std::vector<path>& ways) {
        at.merge(ways, [](code::reg) { return true; });
        return std::exchange(at.way().registers, own_registers)[0];
    };
    for (scope::fault& failed : inlined.faulted) {
        failed.way.registers = own_registers;
        pass_fault_on(at, std::move(failed));
    }
    if (!inlined.thrown.empty()) build_throw(at, *inlined.caller_state, *come_back(inlined.thrown));
    if (inlined.returned.empty()) return at.end_path();
    node* const result = come_back(inlined.returned);
    // The callee's profile is that of all its callers, and may have it loop more or less than it does here.
    ir::block& after = *at.way().end;
    if (inlined.returned.size() > 1 || after.frequency > frequency) after.frequency = frequency;
    return finish_call(at, made.site, result);
}

/// What Reflection.getCallerClass gives in a scope. Null if only the stack can tell.
inline const java_class* caller_class_in(const scope& asking, inliner& inlining) {
    if (!inlining.hints_of(asking.running).is_caller_sensitive) return nullptr;
    for (const scope* active = asking.caller; active != nullptr; active = active->caller) {
        if (!inlining.hints_of(active->running).is_go_between) return active->running.holder;
    }
    return nullptr;
}

inline flow call_known(graph_cursor& at, inliner& inlining, invocation made, const method& callee) {
    made.arguments.resize(callee.argument_count);
    for (node*& argument : made.arguments) argument = &at.best_known(*argument);
    const method_hints& hints = inlining.hints_of(callee);
    if (const intrinsic_outcome built = build_intrinsic(at, callee, hints.intrinsic, made.arguments)) {
        return finish_call(at, made.site, *built);
    }
    if (hints.intrinsic == graph_intrinsic::caller_class) {
        const java_class* const caller = caller_class_in(at.current(), inlining);
        if (caller != nullptr) return finish_call(at, made.site, &at.program.constant_in(*caller->mirror_cell));
    }
    if (hints.leaf != nullptr) return call_leaf(at, made, callee, *hints.leaf);
    if (inlining.decide(at.current(), callee, at.way().end->frequency)) return inline_call(at, inlining, made, callee);
    return call_address(at, made, at.address_constant(&callee));
}

}  // namespace vmkit::compiler::frontend
