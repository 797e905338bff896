#pragma once

#include <cstdio>
#include <vector>

#include <vmkit/compiler/builder/inlining.hpp>
#include <vmkit/compiler/builder/known_methods.hpp>
#include <vmkit/runtime/frame.hpp>

namespace vmkit::compiler::builder {

/// The eighth layer: a call of a method that is known, or whose address a node computes.
class calls : public known_methods {
public:
    explicit calls(ir::graph& built) : known_methods{built}, inlining_{built} {}
    calls(const calls&) = delete;
    calls& operator=(const calls&) = delete;
    virtual ~calls() = default;

protected:
    using call_site = code::call_site;

    struct invocation {
        const call_site& site;
        std::vector<node*> arguments;
    };

    invocation invocation_at(const call_site& site) {
        invocation made{site, {}};
        for (const code::in<code::any> argument : site.arguments()) made.arguments.push_back(read(argument).held);
        return made;
    }

    /// Builds the graph of a scope, from the current path.
    virtual void walk(scope& walked) = 0;

    flow call_known(invocation made, const method& callee) {
        made.arguments.resize(callee.argument_count);
        for (node*& argument : made.arguments) argument = &path_.best_known(*argument);
        const method_traits& traits = inlining_.traits_of(callee);
        if (const outcome known = call_known_method(callee, traits.meaning, made.arguments))
            return finish(made.site, *known);
        if (const java_class* const caller = traits.meaning == known_method::caller_class ? caller_class() : nullptr)
            return finish(made.site, load_cell(caller->mirror_cell).held);
        if (traits.leaf != nullptr) return call_leaf(made, callee, *traits.leaf);

        const std::string_view objection = inlining_.objection(*scope_, callee, path_.end->frequency);
        report(callee, objection);
        if (objection.empty()) return inline_call(made, callee);
        return call_address(made, address_constant(&callee));
    }

    flow call_address(const invocation& made, node& target) {
        std::vector<node*> inputs{&target};
        inputs.insert(inputs.end(), made.arguments.begin(), made.arguments.end());
        const std::string_view returned = result_descriptor(scope_->running, made.site.pool_index);
        const bool takes_exception = expects_exception();
        const node pattern{.what = op::call,
                           .result = type_of_descriptor(returned),
                           .number = takes_exception ? 1 : 0,
                           .facts = oracle_.declared(*scope_->running.holder, returned),
                           .state = &state_in_call(made.site)};
        node& result = append(graph_.make_node(pattern, inputs));
        if (takes_exception) branch_on_exception(*pattern.state);
        return finish(made.site, &result);
    }

    /// Keeps the current path, if it has not ended, for `rejoin`.
    void set_aside(std::vector<path>& ways) {
        if (path_.end != nullptr) ways.push_back(std::move(path_));
    }

    flow rejoin(std::vector<path>& ways) {
        set_aside(ways);
        if (ways.empty()) return end_path();
        path_ = confluence{graph_, ways}.join(
            [this](std::size_t column) { return is_live_at(scope_->index + 1, scope_->body().register_of(column)); });
        return flow::next;
    }

    inlining_policy inlining_;

private:
    flow finish(const call_site& site, node* result) {
        if (path_.end == nullptr) return flow::moved;
        if (site.result() != code::no_register) register_at(site.result()) = result;
        return flow::next;
    }

    /// What Reflection.getCallerClass gives in the current method. Null if only the stack can tell.
    const java_class* caller_class() {
        if (!inlining_.traits_of(scope_->running).is_caller_sensitive) return nullptr;
        for (const scope* active = scope_->caller; active != nullptr; active = active->caller) {
            if (!inlining_.traits_of(active->running).is_go_between) return active->running.holder;
        }
        return nullptr;
    }

    flow inline_call(const invocation& made, const method& callee) {
        scope inlined{callee,
                      inlining_.outline_of(callee),
                      scope_,
                      &state_in_call(made.site),
                      scope_->depth + 1,
                      scope_->stack_size + callee.body->frame_size + sizeof(frame)};
        const double frequency = path_.end->frequency;
        ir::frame_state* const own_state = state_before_;
        std::vector<node*> own_registers = std::exchange(path_.registers, made.arguments);
        path_.registers.resize(inlined.body().column_count());
        walk(inlined);
        state_before_ = own_state;

        for (scope::fault& failed : inlined.faulted) {
            failed.way.registers = own_registers;
            pass_on(std::move(failed));
        }
        if (!inlined.thrown.empty()) {
            path_ = confluence{graph_, inlined.thrown}.join([](std::size_t) { return true; });
            node& exception = *path_.registers[0];
            path_.registers = own_registers;
            throw_from(*inlined.caller_state, exception);
        }
        if (inlined.returned.empty()) return end_path();
        path_ = confluence{graph_, inlined.returned}.join([](std::size_t) { return true; });
        // The callee's profile is that of all its callers, and may have it loop more or less than it does here.
        if (inlined.returned.size() > 1 || path_.end->frequency > frequency) path_.end->frequency = frequency;
        node* const result = path_.registers[0];
        path_.registers = std::move(own_registers);
        return finish(made.site, result);
    }

    flow call_leaf(const invocation& made, const method& callee, const leaf_function& leaf) {
        const std::string_view returned = classfile::return_descriptor(callee.descriptor());
        const ir::type result = type_of_descriptor(returned);
        const bool gives_word = leaf.may_decline && result != ir::type::reference;
        const node pattern{
            .what = op::call_leaf,
            .result = gives_word ? ir::type::int64 : result,
            .number = static_cast<std::int64_t>(address_of(&leaf)),
            .facts = leaf.may_decline ? ir::reference_facts{} : oracle_.declared(*callee.holder, returned)};
        node& answer = append(graph_.make_node(pattern, made.arguments));
        if (!leaf.may_decline) return finish(made.site, &answer);

        node& declined = graph_.constant(answer.result, gives_word ? leaf_function::declined : 0);
        std::vector<path> ways;
        if (has_failed(leave_reason::declined)) {
            path other = fork(graph_.make_node({.what = op::branch}, {&answer, &declined}), 0.05);
            std::swap(path_, other);
            call_address(made, address_constant(&callee));
            set_aside(ways);
            path_ = std::move(other);
        } else {
            guard({.is_negated = true, .reason = leave_reason::declined}, answer, &declined);
        }
        finish(made.site,
               result == ir::type::int32 ? &add({.what = op::convert, .result = result}, {&answer}) : &answer);
        return rejoin(ways);
    }

    void report(const method& callee, std::string_view objection) const {
        if (!around_.vm.settings.print_inlining || !is_printed(around_.vm, graph_.job().root)) return;
        const std::string line =
            concat(std::string(2 * scope_->depth + 8, ' '), callee.holder->external_name(), "::", callee.name(),
                   objection.empty() ? " inlined" : " called: ", objection, '\n');
        std::fputs(line.c_str(), stdout);
    }
};

}  // namespace vmkit::compiler::builder
