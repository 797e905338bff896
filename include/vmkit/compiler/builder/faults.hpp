#pragma once

#include <string_view>
#include <utility>

#include <vmkit/compiler/builder/exceptions.hpp>

namespace vmkit::compiler::builder {

/// The sixth layer: checks that often fail. Where the handler never reads the exception, none is made, and the failure
/// is a jump. Each check's own guard still follows, for the passes to remove.
class faults : public exceptions {
public:
    using exceptions::exceptions;

    bool check_non_null(node& checked) {
        divert("java/lang/NullPointerException", {.is_negated = true}, checked, &zero_like(checked));
        return exceptions::check_non_null(checked);
    }

    bool check_divisor(node& divisor) {
        divert("java/lang/ArithmeticException", {.is_negated = true}, divisor, &zero_like(divisor));
        return exceptions::check_divisor(divisor);
    }

    bool check_index(node& array, node& index) {
        if (has_faulted()) {
            divert("java/lang/ArrayIndexOutOfBoundsException", {.question = condition::below}, index,
                   length_of(array).held);
        }
        return exceptions::check_index(array, index);
    }

    bool check_cast(typed<reference> checked, const java_class* wanted) {
        if (wanted != nullptr && wanted != around_.vm.core.object_class) {
            divert("java/lang/ClassCastException", {.question = condition::is_instance_or_null, .subject = wanted},
                   checked);
        }
        return exceptions::check_cast(checked, wanted);
    }

protected:
    /// Takes a path, which has the current scope's registers, one step nearer to its handler.
    void pass_on(scope::fault failed) {
        if (failed.catching != scope_) return scope_->faulted.push_back(std::move(failed));
        std::swap(path_, failed.way);
        enter(*failed.catcher, graph_.constant(ir::type::reference, 0));
        path_ = std::move(failed.way);
    }

private:
    /// The profile says only that a check fails.
    static constexpr double failing_share = 0.1;

    bool has_faulted() const { return scope_->shape.faults_at(scope_->index); }

    /// The path goes on where the condition holds.
    [[gnu::noinline]] void divert(std::string_view raised, node pattern, node& left, node* right = nullptr) {
        if (!has_faulted()) return;
        std::optional<scope::fault> failed = find_heedless_handler(raised);
        if (!failed) return;
        pattern.what = op::branch;
        node* const checked = &path_.best_known(left);
        node& test =
            right != nullptr ? graph_.make_node(pattern, {checked, right}) : graph_.make_node(pattern, {checked});
        if (ir::decide(test)) return;
        failed->way = fork(test, 1 - failing_share);
        std::swap(path_, failed->way);
        pass_on(std::move(*failed));
    }

    /// Nothing unless the graph can reach the handler that would catch the exception, and that ignores it.
    std::optional<scope::fault> find_heedless_handler(std::string_view raised) {
        const java_class* const type = oracle_.library_class(raised);
        if (type == nullptr) return std::nullopt;
        for (const scope* active = scope_; active != nullptr; active = active->caller) {
            const outline& shape = active->shape;
            for (const code::handler* const candidate : shape.handlers_at(active->index)) {
                if (candidate->catch_type_index != 0) {
                    const java_class* const caught = oracle_.class_caught_by(active->running, *candidate);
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
};

}  // namespace vmkit::compiler::builder
