#pragma once

#include <array>
#include <bit>
#include <initializer_list>
#include <memory_resource>

#include <vmkit/compiler/ir/graph.hpp>

namespace vmkit::test {

/// Builds a graph by hand, with no VM: it has no `job`. Nodes go to the end of the block `here`.
class sketch {
    std::pmr::monotonic_buffer_resource arena_;

public:
    using node = compiler::ir::node;
    using block = compiler::ir::block;
    using op = compiler::ir::op;
    using type = compiler::ir::type;
    using storage = compiler::ir::storage;
    using condition = compiler::ir::condition;

    compiler::ir::graph graph{arena_};
    block* here = &graph.add_block(1);

    block& new_block(double frequency = 1) { return graph.add_block(frequency); }
    void enter(block& next) { here = &next; }

    node& add(const node& pattern, std::initializer_list<node*> inputs = {}) {
        return here->append(graph.make_node(pattern, inputs));
    }

    node& integer(std::int32_t value) { return graph.constant(type::int32, static_cast<std::uint32_t>(value)); }
    node& wide(std::int64_t value) { return graph.constant(type::int64, static_cast<std::uint64_t>(value)); }
    node& real(double value) { return graph.constant(type::float64, std::bit_cast<std::uint64_t>(value)); }
    node& null() { return graph.constant(type::reference, 0); }

    /// The next argument.
    node& parameter(type result = type::int32) {
        return add({.what = op::parameter, .result = result, .number = code::argument_register(parameters_++)});
    }

    node& binary(op what, node& left, node& right) {
        return add({.what = what, .result = left.result}, {&left, &right});
    }

    node& test(condition question, node& left, node& right, bool is_negated = false) {
        return add({.what = op::test, .result = type::int32, .question = question, .is_negated = is_negated},
                   {&left, &right});
    }

    compiler::ir::frame_state* state(std::initializer_list<node*> live = {}) {
        auto& made = graph.make<compiler::ir::frame_state>();
        made.values = graph.make_array<compiler::ir::frame_state::entry>(live.size());
        for (unsigned index = 0; index < live.size(); ++index) {
            made.values[index] = {code::own_register(index), live.begin()[index]};
        }
        return &made;
    }

    node& guard(condition question, node& left, node& right, bool is_negated = false) {
        return add({.what = op::guard,
                    .result = left.result,
                    .question = question,
                    .is_negated = is_negated,
                    .facts = left.facts,
                    .state = state()},
                   {&left, &right});
    }

    node& non_null(node& reference) {
        node& checked = guard(condition::equal, reference, null(), true);
        checked.facts.is_non_null = true;
        return checked;
    }

    node& length(node& array) { return add({.what = op::array_length, .result = type::int32}, {&array}); }
    node& in_range(node& index, node& array) { return guard(condition::below, index, length(array)); }

    node& load_field(node& holder, std::int64_t offset, storage stored = storage::int32) {
        return add({.what = op::load_field, .result = type_of(stored), .stored = stored, .number = offset}, {&holder});
    }

    node& store_field(node& holder, std::int64_t offset, node& value, storage stored = storage::int32) {
        return add({.what = op::store_field, .stored = stored, .number = offset}, {&holder, &value});
    }

    node& load_element(node& array, node& index, storage stored = storage::int32) {
        return add({.what = op::load_element, .result = type_of(stored), .stored = stored}, {&array, &index});
    }

    node& store_element(node& array, node& index, node& value, storage stored = storage::int32) {
        return add({.what = op::store_element, .stored = stored}, {&array, &index, &value});
    }

    node& allocate(const java_class* of = nullptr) {
        return add({.what = op::allocate_instance,
                    .result = type::reference,
                    .subject = of,
                    .facts = {.is_non_null = true, .is_exact = of != nullptr, .bound = of},
                    .state = state()});
    }

    node& poll(std::initializer_list<node*> live = {}) { return add({.what = op::poll, .state = state(live)}); }
    node& call() { return add({.what = op::call, .state = state()}, {&integer(0)}); }

    /// In the block `here`. Later inputs come from `graph.append_input`.
    node& phi(std::initializer_list<node*> inputs) {
        node& made = graph.make_node({.what = op::phi, .result = (*inputs.begin())->result}, inputs);
        made.owner = here;
        here->phis.push_back(&made);
        return made;
    }

    void jump(block& to) {
        add({.what = op::jump});
        graph.add_edge(*here, to);
    }

    node& branch(condition question, node& left, node& right, block& if_so, block& if_not) {
        graph.add_edge(*here, if_so);
        graph.add_edge(*here, if_not);
        return add({.what = op::branch, .question = question}, {&left, &right});
    }

    node& give(node& value) { return add({.what = op::return_value}, {&value}); }

    /// `for (counter = start; counter < limit; counter += step) body(counter)`, or with `>` for a negative step.
    /// Leaves `here` after the loop, and returns the counter.
    node& count(node& start, node& limit, std::int32_t step, auto body) {
        block& header = new_block(100);
        block& turn = new_block(99);
        block& after = new_block();
        header.entry_state = state();
        jump(header);
        enter(header);
        node& counter = phi({&start});
        poll({&counter});
        branch(condition::less, step > 0 ? counter : limit, step > 0 ? limit : counter, turn, after);
        enter(turn);
        body(counter);
        graph.append_input(counter, binary(op::add, counter, integer(step)));
        jump(header);
        enter(after);
        return counter;
    }

    compiler::ir::graph& finish() {
        analyze_control_flow(graph);
        return graph;
    }

    /// How many there are, at this depth of loops or deeper.
    unsigned number_of(op what, unsigned least_depth = 0) const {
        unsigned found = 0;
        for (const block* const each : graph.blocks) {
            if ((each->enclosing != nullptr ? each->enclosing->depth : 0) < least_depth) continue;
            for (const node* const member : what == op::phi ? each->phis : each->nodes) found += member->is(what);
        }
        return found;
    }

private:
    unsigned parameters_ = 0;
};

}  // namespace vmkit::test
