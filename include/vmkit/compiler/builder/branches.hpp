#pragma once

#include <map>
#include <utility>

#include <vmkit/compiler/builder/objects.hpp>

namespace vmkit::compiler::builder {

/// The fourth layer: control flow. A way that the profile has never seen taken becomes a guard.
class branches : public objects {
public:
    using objects::objects;

    flow jump(code::destination to) { return go_to(index_of(to)); }

    template <class T>
    flow branch(code::condition test, typed<T> left, typed<T> right, code::destination to) {
        return branch_on(comparison(test, left, right), index_of(to));
    }

    flow jump_by_table(node& key, std::span<const code::op::switch_case> cases, code::destination otherwise) {
        return jump_by_search(key, cases, otherwise);
    }

    [[gnu::noinline]] flow jump_by_search(node& key, std::span<const code::op::switch_case> cases,
                                          code::destination otherwise) {
        if (key.is(op::constant) || cases.empty()) {
            const auto found = std::ranges::find(cases, key.signed_value(), &code::op::switch_case::key);
            return jump(found != cases.end() ? found->to : otherwise);
        }
        std::map<std::uint32_t, ir::block*> ways{{index_of(otherwise), nullptr}};
        for (const code::op::switch_case& each : cases) ways.try_emplace(index_of(each.to));

        ir::block& from = *path_.end;
        append(graph_.make_node({.what = op::switch_on}, {&key}));
        follow_cases(ways);
        from.keys = graph_.make_array<std::int32_t>(cases.size());
        for (std::size_t i = 0; i < cases.size(); ++i) {
            from.keys[i] = cases[i].key;
            ir::graph::add_edge(from, *ways[index_of(cases[i].to)]);
        }
        ir::graph::add_edge(from, *ways[index_of(otherwise)]);
        return end_path();
    }

    flow start_iteration() {
        add_with_state({.what = op::poll});
        return flow::next;
    }

    flow return_from(code::in<code::any> source) { return return_value(read(source).held); }
    flow return_from() { return return_value(nullptr); }

protected:
    /// Ends the block in a branch. The path goes on where the condition does not hold; the other way is returned.
    path fork(node& conditional, double probability) {
        ir::block& from = *path_.end;
        append(conditional);
        path other = path_;
        follow_edge(other, from, true, probability);
        follow_edge(path_, from, false, 1 - probability);
        return other;
    }

    flow go_to(std::uint32_t target) {
        arrive(std::move(path_), target);
        return end_path();
    }

    /// Goes on with the paths that wait at the current stretch.
    void resume(std::uint32_t number) {
        const auto is_live = [this](std::size_t column) {
            return is_live_at(scope_->index, scope_->body().register_of(column));
        };
        std::vector<path> arriving = std::move(scope_->waiting[number]);
        path_ = confluence{graph_, arriving}.join(is_live);
        if (!scope_->shape.is_header(number)) return;

        ir::block& header = graph_.add_block(path_.end->frequency * scope_->within->turns);
        state_before_ = nullptr;
        if (!has_failed(leave_reason::loop_check)) header.entry_state = &state_before();
        jump_to_block(path_, header);
        for (path::final_field& each : path_.final_fields) each.is_in_doubt = true;
        path_.end = &header;
        for (std::size_t column = 0; column < path_.registers.size(); ++column) {
            node*& held = path_.registers[column];
            if (!is_live(column)) held = nullptr;
            if (held == nullptr || !scope_->within->assigned[column]) continue;
            held = &append(graph_.make_node({.what = op::phi, .result = held->result}, {&path_.best_known(*held)}));
        }
        scope_->headers[number] = path_;
    }

private:
    /// Counts below this say too little to rule a way out.
    static constexpr double enough_counts = 30;

    std::uint32_t index_of(code::destination to) const {
        return scope_->shape.graph.index_at(scope_->pc() + to.offset);
    }

    node& comparison(code::condition test, node& left, node& right) {
        using enum code::condition;
        const bool is_negated = test == not_equal || test == greater_or_equal || test == greater;
        const condition question = test == equal || test == not_equal         ? condition::equal
                                   : test == less || test == greater_or_equal ? condition::less
                                                                              : condition::less_or_equal;
        return graph_.make_node({.what = op::branch, .question = question, .is_negated = is_negated}, {&left, &right});
    }

    [[gnu::noinline]] flow branch_on(node& conditional, std::uint32_t target) {
        const std::uint32_t next = scope_->index + 1;
        ir::fold(graph_, conditional);
        conditional.inputs[0] = &path_.best_known(conditional.input(0));
        if (const std::optional<bool> known = ir::decide(conditional)) return go_to(*known ? target : next);

        const branch_counts counts = scope_->shape.profile.branch_at(scope_->pc());
        const double total = double{0} + counts.taken + counts.not_taken;
        const bool taken_leaves = scope_->shape.leaves_loop(*scope_->within, target);
        const bool next_leaves = scope_->shape.leaves_loop(*scope_->within, next);
        if (total >= enough_counts && (counts.taken == 0 || counts.not_taken == 0) &&
            may_guess(leave_reason::untaken_path)) {
            const bool is_taken = counts.taken != 0;
            // A loop that is still in its first run will end all the same.
            const bool ends_loop = (is_taken ? next_leaves : taken_leaves) && is_only_exit();
            if (!ends_loop) return expect(conditional, is_taken, is_taken ? target : next);
        }
        const double guess = taken_leaves == next_leaves ? 0.5 : taken_leaves ? 0.125 : 0.875;
        arrive(fork(conditional, (counts.taken + guess) / (total + 1)), target);
        return go_to(next);
    }

    /// Whether the innermost loop has been seen to end hardly ever, here or elsewhere.
    bool is_only_exit() const {
        const branch_counts counts = scope_->shape.profile.branch_at(scope_->pc());
        return 2 * scope_->shape.stretches[scope_->within->loop].turns >= double{0} + counts.taken + counts.not_taken;
    }

    flow expect(node& conditional, bool outcome, std::uint32_t then) {
        conditional.what = op::guard;
        conditional.reason = leave_reason::untaken_path;
        conditional.is_negated = conditional.is_negated == outcome;
        return guard(conditional) != nullptr ? go_to(then) : flow::moved;
    }

    void follow_edge(path& way, ir::block& from, bool outcome, double probability) {
        way.end = &graph_.add_block(from.frequency * probability);
        ir::graph::add_edge(from, *way.end);
        node& tested = from.terminator().input(0);
        if (tested.result != ir::type::reference) return;
        const ir::reference_facts facts = ir::facts_after(from.terminator(), outcome);
        const ir::reference_facts& before = tested.facts;
        if (facts.is_non_null == before.is_non_null && facts.bound == before.bound && facts.is_exact == before.is_exact)
            return;
        way.learn(confluence::append(
            *way.end, graph_.make_node({.what = op::refine, .result = tested.result, .facts = facts}, {&tested})));
    }

    void follow_cases(std::map<std::uint32_t, ir::block*>& ways) {
        const auto arrivals = [this](std::uint32_t target) {
            return scope_->shape.profile.arrivals_at(scope_->shape.graph[target].pc);
        };
        double total = 0;
        for (const auto& way : ways) total += arrivals(way.first);
        const bool may_rule_out = total >= enough_counts && may_guess(leave_reason::untaken_path);
        const path before = path_;
        ir::block* unseen = nullptr;
        for (auto& [target, start] : ways) {
            const bool is_unseen = may_rule_out && arrivals(target) == 0;
            if (is_unseen && unseen != nullptr) {
                start = unseen;
                continue;
            }
            const double share =
                is_unseen ? 0 : (arrivals(target) + 1.0 / static_cast<double>(ways.size())) / (total + 1);
            path_ = before;
            path_.end = start = &graph_.add_block(before.end->frequency * share);
            if (is_unseen) unseen = start;
            is_unseen ? leave(leave_reason::untaken_path) : go_to(target);
        }
    }

    void jump_to_block(const path& from, ir::block& target) {
        confluence::append(*from.end, graph_.make_node({.what = op::jump}));
        ir::graph::add_edge(*from.end, target);
    }

    void arrive(path&& arriving, std::uint32_t target) {
        const std::uint32_t number = scope_->within->successor_at(target);
        const path& header = scope_->headers[number];
        if (header.end == nullptr) return scope_->waiting[number].push_back(std::move(arriving));

        jump_to_block(arriving, *header.end);
        for (std::size_t column = 0; column < header.registers.size(); ++column) {
            node* const phi = header.registers[column];
            if (phi == nullptr || !scope_->shape.stretches[number].assigned[column]) continue;
            graph_.append_input(*phi, arriving.best_known(*arriving.registers[column]));
        }
    }

    [[gnu::noinline]] flow return_value(node* result) {
        if (scope_->caller != nullptr) {
            path_.registers = {result};
            scope_->returned.push_back(std::move(path_));
        } else if (result != nullptr) {
            append(graph_.make_node({.what = op::return_value}, {result}));
        } else {
            append(graph_.make_node({.what = op::return_value}));
        }
        return end_path();
    }
};

}  // namespace vmkit::compiler::builder
