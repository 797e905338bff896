#pragma once

#include <optional>

#include <vmkit/compiler/deopt/deopt_reasons.hpp>
#include <vmkit/compiler/frontend/frame_states.hpp>

/// Guards, which deoptimise unless their condition holds. One gives its first input, refined by that condition. If the
/// condition cannot hold, the path ends and the result is null.
namespace vmkit::compiler::frontend {

/// A method that keeps surprising its code, as an interpreter's does, gets code with no speculation of that kind.
inline bool may_speculate(const graph_cursor& at, deopt_reason speculation) {
    constexpr unsigned rounds_of_speculation = 5;
    const compilation& job = at.graph.job();
    const unsigned wrong_rounds = is_wrong_path(speculation) ? job.wrong_paths : job.wrong_values;
    return wrong_rounds < rounds_of_speculation && !at.current().has_failed(speculation);
}

/// The interpreter takes over, before the current instruction.
inline flow deoptimize(graph_cursor& at, deopt_reason reason) {
    add_with_state(at, {.what = op::exit, .reason = reason});
    return at.end_path();
}

/// An instruction that cannot be resolved stays so for any new compilation.
inline deopt_reason reason_for_unresolved(const graph_cursor& at) {
    return at.current().has_failed(deopt_reason::unresolved) ? deopt_reason::slow_path : deopt_reason::unresolved;
}

/// A guard or a branch that is in no block yet.
inline node& make_conditional(graph_cursor& at, op what, node pattern, node& left, node* right) {
    pattern.what = what;
    node* const checked = &at.best_known(left);
    return right != nullptr ? at.graph.make_node(pattern, {checked, right}) : at.graph.make_node(pattern, {checked});
}

inline node* append_guard(graph_cursor& at, node& made) {
    const std::optional<bool> known = ir::decide(made);
    if (known == true) return made.inputs[0];
    if (known == false) {
        deoptimize(at, made.reason);
        return nullptr;
    }
    made.result = made.input(0).result;
    made.state = &state_before(at);
    if (made.result == ir::type::reference) {
        made.facts = ir::facts_after(made, true);
        at.way().learn(made);
    }
    return &at.append(made);
}

[[gnu::noinline]] inline node* guard(graph_cursor& at, const node& pattern, node& left, node* right = nullptr) {
    return append_guard(at, make_conditional(at, op::guard, pattern, left, right));
}

inline node* guard_non_null(graph_cursor& at, node& checked) {
    node& known = at.best_known(checked);
    if (known.facts.is_non_null) return &known;
    return guard(at, {.question = condition::equal, .is_negated = true}, known, &at.zero_like(known));
}

inline node* guard_not_negative(graph_cursor& at, node& checked) {
    return guard(at, {.question = condition::less, .is_negated = true}, checked, &at.zero_like(checked));
}

/// For an instruction whose class may still be initialising. Returns whether the path goes on.
inline bool pass_initialization_barrier(graph_cursor& at) {
    const java_class* const awaited = at.program.class_awaited_at(at.current().pc());
    if (awaited == nullptr || awaited->is_initialized()) return true;
    if (awaited->state == class_state::failed) {
        deoptimize(at, deopt_reason::exception);
        return false;
    }
    node& is_initializer = at.add({.what = op::is_initializer, .result = ir::type::int32, .subject = awaited});
    guard(at, {.is_negated = true, .reason = deopt_reason::initialization}, is_initializer, &at.int_constant(0));
    return true;
}

}  // namespace vmkit::compiler::frontend
