#pragma once

#include <optional>
#include <utility>

#include <vmkit/compiler/frontend/jumps.hpp>

/// The way from a `throw`, or from a call that is known to throw, to its handler.
namespace vmkit::compiler::frontend {

inline flow enter_handler(graph_cursor& at, const code::handler& catcher, node& exception) {
    const outline& shape = at.current().shape;
    const std::uint32_t start = shape.start_of(catcher);
    at.register_at(shape.graph[start].result) = &at.best_known(exception);
    return go_to(at, start + 1);
}

inline flow throw_to_runtime(graph_cursor& at, ir::frame_state& state, node& exception) {
    at.append(at.graph.make_node({.what = op::raise, .state = &state}, {&exception}));
    return at.end_path();
}

/// Ends the path. `state` is the current instruction's.
[[gnu::noinline]] inline flow build_throw(graph_cursor& at, ir::frame_state& state, node& exception) {
    // The profile does not say what is thrown.
    constexpr double catching_share = 0.75;
    scope& current = at.current();
    for (const code::handler* const candidate : current.shape.handlers_at(current.index)) {
        if (!current.shape.has_ways_to_handlers(*current.within, current.index)) {
            return throw_to_runtime(at, state, exception);
        }
        if (candidate->catch_type_index == 0) return enter_handler(at, *candidate, exception);
        const java_class* const caught = at.program.class_caught_by(current.running, *candidate);
        if (caught == nullptr) return throw_to_runtime(at, state, exception);

        node& test = at.graph.make_node({.what = op::branch, .question = condition::is_instance, .subject = caught},
                                        {&at.best_known(exception)});
        const std::optional<bool> known = ir::decide(test);
        if (known == true) return enter_handler(at, *candidate, exception);
        if (known == false) continue;
        path uncaught = at.follow(at.fork(test, catching_share));
        enter_handler(at, *candidate, exception);
        at.follow(std::move(uncaught));
    }
    if (current.caller == nullptr) return throw_to_runtime(at, state, exception);
    at.way().registers = {&at.best_known(exception)};
    current.thrown.push_back(at.take_path());
    return flow::moved;
}

/// Whether the current call has thrown, and some scope could catch that. If none could, unwinding is cheap.
inline bool expects_exception(const scope& calling) {
    if (!calling.shape.throws_at(calling.index)) return false;
    for (const scope* active = &calling; active != nullptr; active = active->caller) {
        if (!active->shape.handlers_at(active->index).empty()) return true;
    }
    return false;
}

/// Follows a call that `expects_exception`. The path goes on where nothing was thrown.
inline void branch_on_exception(graph_cursor& at, ir::frame_state& in_call) {
    // The profile does not say how often a call throws.
    constexpr double throwing_share = 0.1;
    node& thrown = at.append(at.graph.make_node({.what = op::take_exception, .result = ir::type::reference}));
    node& is_null = at.graph.make_node({.what = op::branch}, {&thrown, &at.zero_like(thrown)});
    path returned = at.fork(is_null, 1 - throwing_share);
    build_throw(at, in_call, at.best_known(thrown));
    at.follow(std::move(returned));
}

}  // namespace vmkit::compiler::frontend
