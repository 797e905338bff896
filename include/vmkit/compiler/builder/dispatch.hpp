#pragma once

#include <vmkit/compiler/builder/calls.hpp>

namespace vmkit::compiler::builder {

/// The ninth layer: which method a call reaches. In order, it tries what is certain, what holds until another class
/// is loaded, and what the profile has seen.
class dispatch : public calls {
public:
    using calls::calls;

    flow call_direct(const call_site& site) {
        return call_known(invocation_at(site), *pointer_at<const method>(site.target));
    }

    flow call_by_vtable(const call_site& site) {
        const method& resolved = oracle_.method_at(scope_->running, site.pool_index, invoke_kind::virtual_call);
        return call_virtual(invocation_at(site), {&resolved, 0}, true);
    }

    flow call_by_selector(const call_site& site) {
        return call_virtual(invocation_at(site), {nullptr, site.target}, true);
    }

    flow call_handle(const call_site& site) {
        const invocation made = invocation_at(site);
        node& handle = *made.arguments[0];
        if (is_constant(handle)) {
            const node& form = oracle_.read(handle.origin(), handles().form, basic_type::reference);
            return call_known(
                made, oracle_.method_of_member(oracle_.read(form, handles().form_entry, basic_type::reference)));
        }
        node& form =
            load_at(handle, handles().form, ir::storage::reference, memory_order::plain, {.is_non_null = true});
        return call_named(made, load_at(form, handles().form_entry, ir::storage::reference, memory_order::plain,
                                        {.is_non_null = true}));
    }

    flow call_member(const call_site& site) {
        invocation made = invocation_at(site);
        node& member_name = *made.arguments.back();
        made.arguments.pop_back();
        if (is_constant(member_name)) return call_known(made, oracle_.method_of_member(member_name.origin()));
        node* const checked = non_null(member_name);
        return checked != nullptr ? call_named(made, *checked) : flow::leave;
    }

    flow call_virtual_member(const call_site& site) {
        invocation made = invocation_at(site);
        node& member_name = made.arguments.back()->origin();
        if (!is_constant(member_name)) {
            if (scope_->running.is_linker) throw abandoned{"it is a linker"};
            return call_address(
                made, address_constant(&oracle_.method_at(scope_->running, site.pool_index, invoke_kind::static_call)));
        }
        made.arguments.pop_back();
        const method& named = oracle_.method_of_member(member_name);
        const auto selector =
            static_cast<std::uint32_t>(oracle_.read(member_name, handles().member_selector, basic_type::int_).number);
        if (selector == 0 && named.vtable_index == method::not_virtual) return call_known(made, named);
        return call_virtual(made, {selector == 0 ? &named : nullptr, selector}, false);
    }

    template <class T>
    [[noreturn]] static flow call_builtin(code::out<T>, address) {
        throw abandoned{"it is a builtin"};
    }

private:
    /// A method of the vtable, or else a selector.
    struct choice {
        const method* resolved;
        std::uint32_t selector;
    };

    /// A receiver's class is worth a test of its own if it has this share of a site's calls.
    static constexpr double common_share = 0.25;

    const method_handle_fields& handles() const { return around_.vm.handle_fields; }

    flow call_named(const invocation& made, node& member_name) {
        return call_address(made,
                            load_at(member_name, handles().member_method, ir::storage::int32, memory_order::plain));
    }

    /// Null if that is not known, as in code that cannot be reached.
    const method* selected_by(const java_class& type, choice asked) {
        if (asked.resolved == nullptr) return oracle_.selected_by(type, asked.selector);
        const bool has_it = !type.is_interface() && type.is_subtype_of(*asked.resolved->holder);
        return has_it ? type.vtable()[asked.resolved->vtable_index].get() : nullptr;
    }

    flow call_virtual(const invocation& made, choice asked, bool is_profiled) {
        const ir::reference_facts known = made.arguments[0]->facts;
        const method* const inherited = known.bound != nullptr ? selected_by(*known.bound, asked) : nullptr;
        if (inherited != nullptr && known.is_exact) return call_known(made, *inherited);
        if (asked.resolved != nullptr) {
            const method& nearest = inherited != nullptr ? *inherited : *asked.resolved;
            if (nearest.is_final() || oracle_.assume_not_overridden(nearest)) return call_known(made, nearest);
        }
        return is_profiled ? call_as_profiled(made, asked) : call_dynamically(made, asked);
    }

    flow call_as_profiled(const invocation& made, choice asked) {
        const bool guesses = may_guess(leave_reason::other_class);
        receiver_counts counts = oracle_.receivers_at(scope_->shape.profile, scope_->pc());
        if (counts.rows[0].type == nullptr)
            return guesses ? call_as_cached(made, asked) : call_dynamically(made, asked);

        // The profile is that of all callers, and some of its classes may be impossible here.
        const java_class* const bound = made.arguments[0]->facts.bound;
        std::vector<std::pair<receiver_counts::row, const method*>> likely;
        double remaining = counts.others;
        for (const receiver_counts::row& row : counts.rows) {
            if (row.type == nullptr || (bound != nullptr && !row.type->is_subtype_of(*bound))) continue;
            remaining += row.count;
            const method* const target = selected_by(*row.type, asked);
            target != nullptr ? void(likely.emplace_back(row, target)) : void(++counts.others);
        }
        const bool is_complete = guesses && counts.others == 0;
        if (is_complete && likely.size() == 2 && likely[0].second == likely[1].second &&
            owns_slot(*likely[0].second, asked)) {
            return call_if_selected(made, *likely[0].second);
        }

        const double total = remaining;
        std::vector<path> ways;
        for (const auto& [row, target] : likely) {
            if (is_complete && row.type == likely.back().first.type) {
                call_if_class(made, *row.type, *target);
                return rejoin(ways);
            }
            if (!is_complete && !is_worth_testing(row.count / total, *target, asked)) break;
            node& test = graph_.make_node({.what = op::branch, .question = condition::has_class, .subject = row.type},
                                          {made.arguments[0]});
            path other = fork(test, row.count / (remaining + 1));
            remaining -= row.count;
            std::swap(path_, other);
            call_known(made, *target);
            set_aside(ways);
            path_ = std::move(other);
        }
        call_dynamically(made, asked);
        return rejoin(ways);
    }

    bool is_worth_testing(double share, const method& target, choice asked) {
        if (share < common_share) return false;
        if (asked.resolved == nullptr && share > 0.75) return true;
        return inlining_.objection(*scope_, target, path_.end->frequency * share).empty();
    }

    /// With no counts, there is still the interpreter's inline cache.
    flow call_as_cached(const invocation& made, choice asked) {
        const std::uint32_t seen = std::atomic_ref{made.site.seen}.load(std::memory_order_relaxed);
        if (seen == 0 || seen == call_site::polymorphic) return call_dynamically(made, asked);
        if (asked.resolved != nullptr) {
            const method& selected = *pointer_at<const method>(seen);
            return owns_slot(selected, asked) ? call_if_selected(made, selected) : call_dynamically(made, asked);
        }
        const java_class& type = *pointer_at<const java_class>(seen);
        const method* const target = selected_by(type, asked);
        return target != nullptr ? call_if_class(made, type, *target) : call_dynamically(made, asked);
    }

    flow call_if(const node& test, invocation made, const method& target) {
        made.arguments[0] = guard(test, *made.arguments[0]);
        return made.arguments[0] != nullptr ? call_known(made, target) : flow::leave;
    }

    /// A receiver has often just been tested for an interface. Guessing its class before that saves the look-up.
    void guess_class_earlier(node& receiver, const java_class& type) {
        node* earliest = nullptr;
        for (node* check = &receiver; check->is(op::guard) && check->owner == path_.end; check = check->inputs[0]) {
            const bool tests_type = !check->is_negated && (check->question == condition::is_instance ||
                                                           check->question == condition::is_instance_or_null);
            if (tests_type && type.is_subtype_of(*check->subject) &&
                !method_profile{*check->state->running}.has_failed(check->state->pc, leave_reason::other_class)) {
                earliest = check;
            }
        }
        if (earliest == nullptr) return;
        const auto insert_guard = [&](node pattern, std::initializer_list<node*> inputs) {
            pattern.what = op::guard;
            pattern.result = ir::type::reference;
            pattern.reason = leave_reason::other_class;
            pattern.state = earliest->state;
            node& inserted = graph_.make_node(pattern, inputs);
            inserted.owner = path_.end;
            inserted.facts = ir::facts_after(inserted, true);
            ir::list<node*>& nodes = path_.end->nodes;
            nodes.insert(std::find(nodes.rbegin(), nodes.rend(), earliest).base() - 1, &inserted);
            earliest->inputs[0] = &inserted;
        };
        if (!earliest->input(0).facts.is_non_null) {
            insert_guard({.is_negated = true}, {earliest->inputs[0], &zero_like(receiver)});
        }
        insert_guard({.question = condition::has_class, .subject = &type}, {earliest->inputs[0]});
    }

    flow call_if_class(const invocation& made, const java_class& type, const method& target) {
        guess_class_earlier(*made.arguments[0], type);
        return call_if({.question = condition::has_class, .reason = leave_reason::other_class, .subject = &type}, made,
                       target);
    }

    /// A package-private override has another index, or none, and the receiver's vtable need not reach that far.
    static bool owns_slot(const method& target, choice asked) {
        return asked.resolved != nullptr && target.vtable_index == asked.resolved->vtable_index;
    }

    flow call_if_selected(const invocation& made, const method& target) {
        const auto number = static_cast<std::int64_t>(address_of(&target));
        return call_if({.question = condition::selects_method, .reason = leave_reason::other_class, .number = number},
                       made, target);
    }

    flow call_dynamically(const invocation& made, choice asked) {
        node& receiver = *made.arguments[0];
        if (asked.resolved == nullptr) {
            const node pattern{.what = op::select_method,
                               .result = ir::type::int32,
                               .reason = leave_reason::slow_path,
                               .number = asked.selector};
            return call_address(made, add_with_state(pattern, {&receiver}));
        }
        const std::size_t slot = sizeof(java_class) + sizeof(low_ptr<method>) * asked.resolved->vtable_index;
        return call_address(made, metadata(class_of(receiver), static_cast<std::int64_t>(slot)));
    }
};

}  // namespace vmkit::compiler::builder
