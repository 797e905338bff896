#pragma once

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <optional>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/ir/induction.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/compiler/passes/remove_range_checks.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {
namespace range_checks {

using namespace ir;

/// Fewer iterations do not pay for the guard before the loop.
constexpr double fewest_iterations = 4;
/// With greater factors the sums before the loop could overflow an int64.
constexpr std::int64_t greatest_scale = 1 << 24;
constexpr std::size_t most_variables = 16;

/// A guard that an index is not negative, that it is below `length`, or both.
struct bounds_check {
    /// Null if only the sign is checked.
    node* length;

    /// The library also checks indexes with two signed comparisons. Other comparisons may be meant to fail some day.
    static std::optional<bounds_check> of(const node& guard) {
        if (guard.input(0).result != type::int32) return std::nullopt;
        node* const right = &guard.input(1).origin();
        if (guard.question == condition::below && !guard.is_negated) return bounds_check{right};
        if (guard.question == condition::less && guard.is_negated && right->is(op::constant) && right->number == 0) {
            return bounds_check{nullptr};
        }
        if (guard.question == condition::less && !guard.is_negated && is_length(*right)) {
            return bounds_check{right};
        }
        return std::nullopt;
    }

    static bool is_length(const node& value) {
        return value.is(op::array_length) || (value.is(op::shift_right) && value.input(0).is(op::array_length));
    }
};

/// Works out before a loop, in int64, by how much its checks would fail at worst: they hold if that is not positive.
class widener {
public:
    widener(graph& changed, const loop& around, const counted_loop& counted)
        : graph_{changed},
          loop_{around},
          counted_{counted},
          entering_{*around.header->predecessors.front()},
          direction_{counted.step > 0 ? 1 : -1} {}

    bool run() {
        const block& end_of_iteration = last_block_of_every_iteration(loop_);
        bool is_past_test = false;
        for (std::uint32_t index = loop_.header->index; index <= end_of_iteration.index; ++index) {
            const block& each = *graph_.blocks[index];
            if (each.enclosing != &loop_ || !dominates(each, end_of_iteration)) continue;
            for (node* const member : each.nodes) {
                if (member == counted_.test) {
                    is_past_test = true;
                } else if (member->is(op::guard)) {
                    widen(*member, is_past_test);
                }
            }
        }
        if (excess_before_test_ == nullptr && excess_past_test_ == nullptr) return false;
        add_guard();
        return true;
    }

private:
    node& number(std::int64_t value) { return graph_.constant(type::int64, static_cast<std::uint64_t>(value)); }

    node& emit(op what, type result, std::initializer_list<node*> inputs) {
        node& made = graph_.make_node({.what = what, .result = result}, inputs);
        node* const folded = fold(graph_, made);
        return folded != nullptr ? *folded : entering_.insert_before_terminator(made);
    }

    node& emit(op what, node& left, node& right) { return emit(what, left.result, {&left, &right}); }
    node& widened(node& value) { return emit(op::convert, type::int64, {&value}); }
    node& plus(node& value, std::int64_t more) { return emit(op::add, value, number(more)); }
    node& times(node& value, std::int64_t factor) { return emit(op::multiply, value, number(factor)); }
    void raise(node*& excess, node& more) { excess = excess == nullptr ? &more : &emit(op::maximum, *excess, more); }

    /// Finds the values that the loop's test sees.
    void measure() {
        if (first_ != nullptr) return;
        node& offset = graph_.constant(type::int32, static_cast<std::uint32_t>(counted_.tested_offset));
        first_ = &widened(emit(op::add, *counted_.start, offset));
        node& stop = plus(widened(*counted_.limit), counted_.is_inclusive ? direction_ : 0);
        distance_ = direction_ > 0 ? &emit(op::subtract, stop, *first_) : &emit(op::subtract, *first_, stop);
        const std::int64_t stride = std::int64_t{counted_.step} * direction_;
        if (stride == 1) {
            end_ = &stop;
            return;
        }
        node& ahead = plus(*distance_, stride - 1);
        node& covered = std::has_single_bit(static_cast<std::uint64_t>(stride))
                            ? emit(op::bit_and, ahead, number(-stride))
                            : times(emit(op::divide, ahead, number(stride)), stride);
        end_ = &emit(direction_ > 0 ? op::add : op::subtract, *first_, covered);
    }

    node& index_at(node& variable, const linear_form& form) {
        node* sum = &times(variable, form.scale);
        if (form.invariant != nullptr) {
            sum = &emit(form.subtracts_invariant ? op::subtract : op::add, *sum, widened(*form.invariant));
        }
        return plus(*sum, form.offset);
    }

    /// The least and the greatest index, without wrapping.
    using extremes = std::optional<std::pair<node*, node*>>;

    /// `variable` is the counter, or another phi that keeps pace with it.
    extremes extremes_by(node& variable, node& index, bool is_past_test) {
        const std::optional<linear_form> form = as_linear(index, variable, loop_);
        const std::optional<std::int64_t> step = form ? step_of(variable) : std::nullopt;
        if (!step || *step % counted_.step != 0) return std::nullopt;
        const std::int64_t pace = *step / counted_.step;
        if (std::abs(form->scale * pace) > greatest_scale) return std::nullopt;

        measure();
        node& last_tested = is_past_test ? plus(*end_, -std::int64_t{counted_.step})
                                         : emit(direction_ > 0 ? op::maximum : op::minimum, *first_, *end_);
        const bool is_counter = &variable == counted_.counter;
        node& first = is_counter ? plus(*first_, -std::int64_t{counted_.tested_offset}) : widened(variable.input(0));
        node& last = is_counter ? plus(last_tested, -std::int64_t{counted_.tested_offset})
                                : emit(op::add, first, times(emit(op::subtract, last_tested, *first_), pace));
        node* const at_first = &index_at(first, *form);
        node* const at_last = &index_at(last, *form);
        return (form->scale > 0) == (*step > 0) ? std::pair{at_first, at_last} : std::pair{at_last, at_first};
    }

    extremes extremes_of(const node& guard, bool is_past_test) {
        node& index = guard.input(0).origin();
        if (index.is(op::bit_and)) {
            node& mask = index.input(is_outside(loop_, index.input(0).origin()) ? 0 : 1).origin();
            if (!is_outside(loop_, mask) || mask.is(op::constant)) return std::nullopt;
            return std::pair{&widened(mask), &widened(mask)};  // Only the sign of the least counts.
        }
        // A signed test of another variable is mostly one for a full buffer, which will fail some day.
        if (guard.question != condition::below) return extremes_by(*counted_.counter, index, is_past_test);
        const list<node*>& phis = loop_.header->phis;
        for (node* const phi : std::span{phis}.first(std::min(phis.size(), most_variables))) {
            if (phi == counted_.counter) continue;
            if (const extremes found = extremes_by(*phi, index, is_past_test)) return found;
        }
        return extremes_by(*counted_.counter, index, is_past_test);
    }

    void widen(node& guard, bool is_past_test) {
        const std::optional<bounds_check> check = bounds_check::of(guard);
        if (!check || (check->length != nullptr && !is_outside(loop_, *check->length))) return;
        const extremes ends = extremes_of(guard, is_past_test);
        if (!ends) return;

        // Both ends are always checked, since an index that wraps could be anything.
        node& length = check->length != nullptr ? widened(*check->length) : number(std::int64_t{1} << 31);
        node*& excess = is_past_test ? excess_past_test_ : excess_before_test_;
        raise(excess, times(*ends->first, -1));
        raise(excess, emit(op::subtract, plus(*ends->second, 1), length));
        guard.what = op::refine;
        guard.inputs = guard.inputs.first(1);
        guard.state = nullptr;
        guard.removed = {};
    }

    void add_guard() {
        measure();
        if (!counted_.cannot_overflow()) {
            const range all = range::all_of(type::int32);
            raise(excess_past_test_,
                  direction_ > 0 ? plus(*end_, -all.high) : emit(op::subtract, number(all.low), *end_));
        }
        node* excess = excess_before_test_;
        if (excess_past_test_ != nullptr) raise(excess, emit(op::minimum, *excess_past_test_, *distance_));
        entering_.insert_before_terminator(graph_.make_node({.what = op::guard,
                                                             .result = type::int64,
                                                             .question = condition::less_or_equal,
                                                             .reason = deopt_reason::loop_check,
                                                             .state = loop_.header->entry_state,
                                                             .removed = loop_.header->entry_removed},
                                                            {excess, &number(0)}));
    }

    graph& graph_;
    const loop& loop_;
    const counted_loop& counted_;
    block& entering_;
    const std::int64_t direction_;
    /// The first value that is tested, and the first that fails the test.
    node* first_ = nullptr;
    node* end_ = nullptr;
    /// Positive if the first value passes the test.
    node* distance_ = nullptr;
    node* excess_before_test_ = nullptr;
    node* excess_past_test_ = nullptr;
};

}  // namespace range_checks

VMKIT_DECL bool remove_range_checks(ir::graph& graph) {
    bool changed = false;
    for (const ir::loop* const each : graph.loops) {
        const ir::block& header = *each->header;
        if (header.entry_state == nullptr) continue;
        if (header.frequency < range_checks::fewest_iterations * header.predecessors.front()->frequency) continue;
        if (const auto counted = as_counted(graph, *each))
            changed |= range_checks::widener{graph, *each, *counted}.run();
    }
    return changed;
}

}  // namespace vmkit::compiler::passes
