#pragma once

#include <utility>

#include <vmkit/compiler/builder/branches.hpp>

namespace vmkit::compiler::builder {

/// The fifth layer: the way from a `throw`, or from a call that is known to throw, to its handler.
class exceptions : public branches {
public:
    using branches::branches;

    flow raise(node& exception) { return throw_from(state_before(), path_.best_known(exception)); }

protected:
    /// Whether the current call has thrown, and some scope could catch that. If none could, unwinding is cheap.
    bool expects_exception() const {
        if (!scope_->shape.throws_at(scope_->index)) return false;
        for (const scope* active = scope_; active != nullptr; active = active->caller) {
            if (!active->shape.handlers_at(active->index).empty()) return true;
        }
        return false;
    }

    /// Follows a call that `expects_exception`. The path goes on where nothing was thrown.
    void branch_on_exception(ir::frame_state& in_call) {
        node& thrown = append(graph_.make_node({.what = op::take_exception, .result = ir::type::reference}));
        path returned = fork(graph_.make_node({.what = op::branch}, {&thrown, &zero_like(thrown)}), 1 - throwing_share);
        throw_from(in_call, path_.best_known(thrown));
        path_ = std::move(returned);
    }

    /// Ends the path. `state` is the current instruction's.
    [[gnu::noinline]] flow throw_from(ir::frame_state& state, node& exception) {
        for (const code::handler* const candidate : scope_->shape.handlers_at(scope_->index)) {
            if (!scope_->shape.has_ways_to_handlers(*scope_->within, scope_->index))
                return leave_to_runtime(state, exception);
            if (candidate->catch_type_index == 0) return enter(*candidate, exception);
            const java_class* const caught = oracle_.class_caught_by(scope_->running, *candidate);
            if (caught == nullptr) return leave_to_runtime(state, exception);

            node& test = graph_.make_node({.what = op::branch, .question = condition::is_instance, .subject = caught},
                                          {&path_.best_known(exception)});
            const std::optional<bool> known = ir::decide(test);
            if (known == true) return enter(*candidate, exception);
            if (known == false) continue;
            path uncaught = fork(test, catching_share);
            std::swap(path_, uncaught);
            enter(*candidate, exception);
            path_ = std::move(uncaught);
        }
        if (scope_->caller == nullptr) return leave_to_runtime(state, exception);
        path_.registers = {&path_.best_known(exception)};
        scope_->thrown.push_back(std::move(path_));
        return end_path();
    }

    flow enter(const code::handler& catcher, node& exception) {
        const std::uint32_t start = scope_->shape.start_of(catcher);
        register_at(scope_->shape.graph[start].result) = &path_.best_known(exception);
        return go_to(start + 1);
    }

private:
    // The profile says only that a call throws, and not how often or what.
    static constexpr double throwing_share = 0.1;
    static constexpr double catching_share = 0.75;

    flow leave_to_runtime(ir::frame_state& state, node& exception) {
        append(graph_.make_node({.what = op::raise, .state = &state}, {&exception}));
        return end_path();
    }
};

}  // namespace vmkit::compiler::builder
