#pragma once

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include <vmkit/compiler/frontend/calls.hpp>

namespace vmkit::compiler::frontend {

/// Devirtualises one call. In order, it tries what is certain, what holds until another class is loaded, and what the
/// profile has seen.
class virtual_call {
public:
    /// It selects by the vtable index of `resolved`, or by `selector` if that is null.
    virtual_call(graph_cursor& at, inliner& inlining, invocation made, const method* resolved, std::uint32_t selector)
        : at_{at}, inlining_{inlining}, made_{std::move(made)}, resolved_{resolved}, selector_{selector} {}

    flow build(bool is_profiled) {
        const ir::reference_facts known = receiver().facts;
        const method* const inherited = known.bound != nullptr ? selected_by(*known.bound) : nullptr;
        if (inherited != nullptr && known.is_exact) return call(*inherited);
        if (resolved_ != nullptr) {
            const method& nearest = inherited != nullptr ? *inherited : *resolved_;
            if (nearest.is_final() || at_.program.assume_not_overridden(nearest)) return call(nearest);
        }
        return is_profiled ? call_as_profiled() : call_dynamically();
    }

private:
    /// A receiver's class is worth a test of its own if it has this share of a site's calls.
    static constexpr double common_share = 0.25;

    node& receiver() const { return *made_.arguments[0]; }
    flow call(const method& target) { return call_known(at_, inlining_, made_, target); }

    /// Null if that is not known, as in code that cannot be reached.
    const method* selected_by(const java_class& type) {
        if (resolved_ == nullptr) return at_.program.selected_by(type, selector_);
        const bool has_it = !type.is_interface() && type.is_subtype_of(*resolved_->holder);
        return has_it ? type.vtable()[resolved_->vtable_index].get() : nullptr;
    }

    /// A package-private override has another index, or none, and the receiver's vtable need not reach that far.
    bool owns_slot(const method& target) const {
        return resolved_ != nullptr && target.vtable_index == resolved_->vtable_index;
    }

    flow call_as_profiled() {
        const bool speculates = may_speculate(at_, deopt_reason::other_class);
        receiver_counts counts = at_.program.receivers_at(at_.current().shape.profile, at_.current().pc());
        if (counts.rows[0].type == nullptr) return speculates ? call_as_cached() : call_dynamically();

        // The profile is that of all callers, and some of its classes may be impossible here.
        const java_class* const bound = receiver().facts.bound;
        std::vector<std::pair<receiver_counts::row, const method*>> likely;
        double remaining = counts.others;
        for (const receiver_counts::row& row : counts.rows) {
            if (row.type == nullptr || (bound != nullptr && !row.type->is_subtype_of(*bound))) continue;
            remaining += row.count;
            const method* const target = selected_by(*row.type);
            target != nullptr ? void(likely.emplace_back(row, target)) : void(++counts.others);
        }
        const bool is_complete = speculates && counts.others == 0;
        if (is_complete && likely.size() == 2 && likely[0].second == likely[1].second && owns_slot(*likely[0].second)) {
            return call_if_selected(*likely[0].second);
        }

        const double total = remaining;
        call_alternatives ways{at_};
        for (const auto& [row, target] : likely) {
            if (is_complete && row.type == likely.back().first.type) {
                call_if_class(*row.type, *target);
                return ways.merge();
            }
            if (!is_complete && !is_worth_testing(row.count / total, *target)) break;
            const node has_class{.what = op::branch, .question = condition::has_class, .subject = row.type};
            ways.add_if(at_.graph.make_node(has_class, {&receiver()}), row.count / (remaining + 1),
                        [&] { call(*target); });
            remaining -= row.count;
        }
        call_dynamically();
        return ways.merge();
    }

    bool is_worth_testing(double share, const method& target) {
        if (share < common_share) return false;
        if (resolved_ == nullptr && share > 0.75) return true;
        return inlining_.judge(at_.current(), target, at_.way().end->frequency * share).inlines;
    }

    /// With no counts, there is still the interpreter's inline cache.
    flow call_as_cached() {
        const std::uint32_t seen = std::atomic_ref{made_.site.seen}.load(std::memory_order_relaxed);
        if (seen == 0 || seen == code::call_site::polymorphic) return call_dynamically();
        if (resolved_ != nullptr) {
            const method& selected = *pointer_at<const method>(seen);
            return owns_slot(selected) ? call_if_selected(selected) : call_dynamically();
        }
        const java_class& type = *pointer_at<const java_class>(seen);
        const method* const target = selected_by(type);
        return target != nullptr ? call_if_class(type, *target) : call_dynamically();
    }

    flow call_if(node test, const method& target) {
        test.reason = deopt_reason::other_class;
        invocation guarded = made_;
        guarded.arguments[0] = guard(at_, test, receiver());
        return guarded.arguments[0] != nullptr ? call_known(at_, inlining_, guarded, target) : flow::leave;
    }

    flow call_if_class(const java_class& type, const method& target) {
        guard_class_earlier(type);
        return call_if({.question = condition::has_class, .subject = &type}, target);
    }

    flow call_if_selected(const method& target) {
        const auto number = static_cast<std::int64_t>(address_of(&target));
        return call_if({.question = condition::selects_method, .number = number}, target);
    }

    /// A receiver has often just been tested for an interface. A guard of its class before that saves the look-up.
    void guard_class_earlier(const java_class& type) {
        ir::block& block = *at_.way().end;
        node* earliest = nullptr;
        for (node* check = &receiver(); check->is(op::guard) && check->owner == &block; check = check->inputs[0]) {
            const bool tests_type = !check->is_negated && (check->question == condition::is_instance ||
                                                           check->question == condition::is_instance_or_null);
            if (tests_type && type.is_subtype_of(*check->subject) &&
                !method_profile{*check->state->running}.has_failed(check->state->pc, deopt_reason::other_class)) {
                earliest = check;
            }
        }
        if (earliest == nullptr) return;
        const auto insert_guard = [&](node pattern, std::initializer_list<node*> inputs) {
            pattern.what = op::guard;
            pattern.result = ir::type::reference;
            pattern.reason = deopt_reason::other_class;
            pattern.state = earliest->state;
            node& inserted = at_.graph.make_node(pattern, inputs);
            inserted.owner = &block;
            inserted.facts = ir::facts_after(inserted, true);
            block.nodes.insert(std::find(block.nodes.rbegin(), block.nodes.rend(), earliest).base() - 1, &inserted);
            earliest->inputs[0] = &inserted;
        };
        if (!earliest->input(0).facts.is_non_null) {
            insert_guard({.is_negated = true}, {earliest->inputs[0], &at_.zero_like(receiver())});
        }
        insert_guard({.question = condition::has_class, .subject = &type}, {earliest->inputs[0]});
    }

    flow call_dynamically() {
        if (resolved_ == nullptr) {
            const node pattern{.what = op::select_method,
                               .result = ir::type::int32,
                               .reason = deopt_reason::slow_path,
                               .number = selector_};
            return call_address(at_, made_, add_with_state(at_, pattern, {&receiver()}));
        }
        const std::size_t slot = sizeof(java_class) + sizeof(low_ptr<method>) * resolved_->vtable_index;
        return call_address(at_, made_,
                            load_metadata(at_, load_class(at_, receiver()), static_cast<std::int64_t>(slot)));
    }

    graph_cursor& at_;
    inliner& inlining_;
    const invocation made_;
    const method* resolved_;
    std::uint32_t selector_;
};

}  // namespace vmkit::compiler::frontend
