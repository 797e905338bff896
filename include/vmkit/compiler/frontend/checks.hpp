#pragma once

#include <optional>
#include <string_view>
#include <utility>

#include <vmkit/compiler/frontend/exceptions.hpp>
#include <vmkit/compiler/frontend/type_tests.hpp>

/// The checks that Java requires of an instruction. Each is a guard, and gives what a guard does.
///
/// If one often fails, and its handler never reads the exception, then none is made and the failure is a jump. The
/// guard still follows, for the passes to remove.
namespace vmkit::compiler::frontend {

/// Nothing unless the graph can reach the handler that would catch the exception, and that handler ignores it.
inline std::optional<scope::fault> find_ignoring_handler(graph_cursor& at, std::string_view raised) {
    const java_class* const type = at.program.library_class(raised);
    if (type == nullptr) return std::nullopt;
    for (const scope* active = &at.current(); active != nullptr; active = active->caller) {
        const outline& shape = active->shape;
        for (const code::handler* const candidate : shape.handlers_at(active->index)) {
            if (candidate->catch_type_index != 0) {
                const java_class* const caught = at.program.class_caught_by(active->running, *candidate);
                if (caught == nullptr) return std::nullopt;
                if (!type->is_subtype_of(*caught)) continue;
            }
            const bool is_reachable = shape.has_ways_to_handlers(*active->within, active->index);
            if (!is_reachable || !shape.ignores_exception(*candidate)) return std::nullopt;
            return scope::fault{active, candidate};
        }
    }
    return std::nullopt;
}

/// Takes a path, which has the current scope's registers, one step nearer to its handler.
inline void pass_fault_on(graph_cursor& at, scope::fault failed) {
    if (failed.catching != &at.current()) return at.current().faulted.push_back(std::move(failed));
    path passed = at.follow(std::move(failed.way));
    enter_handler(at, *failed.catcher, at.graph.constant(ir::type::reference, 0));
    at.follow(std::move(passed));
}

inline bool fails_often(const scope& checking) { return checking.shape.faults_at(checking.index); }

/// The path goes on where the condition holds.
[[gnu::noinline]] inline void jump_on_failure(graph_cursor& at, std::string_view raised, const node& pattern,
                                              node& left, node* right = nullptr) {
    // The profile does not say how often.
    constexpr double failing_share = 0.1;
    if (!fails_often(at.current())) return;
    std::optional<scope::fault> failed = find_ignoring_handler(at, raised);
    if (!failed) return;
    node& test = make_conditional(at, op::branch, pattern, left, right);
    if (ir::decide(test)) return;
    failed->way = at.follow(at.fork(test, 1 - failing_share));
    pass_fault_on(at, std::move(*failed));
}

inline node* null_check(graph_cursor& at, node& checked) {
    jump_on_failure(at, "java/lang/NullPointerException", {.is_negated = true}, checked, &at.zero_like(checked));
    return guard_non_null(at, checked);
}

inline node* divisor_check(graph_cursor& at, node& divisor) {
    const node is_not_zero{.is_negated = true};
    jump_on_failure(at, "java/lang/ArithmeticException", is_not_zero, divisor, &at.zero_like(divisor));
    return guard(at, is_not_zero, divisor, &at.zero_like(divisor));
}

inline node* range_check(graph_cursor& at, node& array, node& index) {
    const node is_below{.question = condition::below};
    if (fails_often(at.current())) {
        jump_on_failure(at, "java/lang/ArrayIndexOutOfBoundsException", is_below, index, &load_length(at, array));
    }
    return guard(at, is_below, index, &load_length(at, array));
}

/// `wanted` is null if it is unresolved.
inline node* cast_check(graph_cursor& at, node& checked, const java_class* wanted) {
    if (wanted == nullptr) return guard_still_null(at, checked);
    if (wanted != at.around.vm.core.object_class) {
        const node fits{.question = condition::is_instance_or_null, .subject = wanted};
        jump_on_failure(at, "java/lang/ClassCastException", fits, checked);
    }
    return guard_cast(at, checked, *wanted);
}

}  // namespace vmkit::compiler::frontend
