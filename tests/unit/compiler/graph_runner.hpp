#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/ir/printing.hpp>

namespace vmkit::test {

/// Runs a graph of integers and int arrays, slowly, to say what it means. A reference is a place in `arrays` plus one,
/// and an array stands for an object too: its field at the offset n is `fields[n / 4]`.
class graph_runner {
    using node = compiler::ir::node;
    using block = compiler::ir::block;
    using op = compiler::ir::op;
    using type = compiler::ir::type;

public:
    struct array {
        std::vector<std::int32_t> elements;
        std::vector<std::int32_t> fields = std::vector<std::int32_t>(8);

        friend bool operator==(const array&, const array&) = default;
    };

    enum class ending { returned, left, left_before_loop, ran_too_long };

    std::vector<array> arrays;
    std::int64_t result = 0;

    /// Throws if the graph touches what it may not.
    ending run(compiler::ir::graph& graph, const std::vector<std::int64_t>& arguments) {
        values_.assign(graph.node_count(), 0);
        const block* here = graph.blocks.front();
        for (unsigned steps = 0; steps < 2000; ++steps) {
            std::size_t way = 0;
            for (const node* const each : here->nodes) {
                if (each->is(op::exit) || (each->is(op::guard) && !holds(*each))) {
                    return each->reason == deopt_reason::loop_check ? ending::left_before_loop : ending::left;
                }
                if (each->is(op::return_value)) {
                    result = of(*each, 0);
                    return ending::returned;
                }
                if (each->is(op::branch)) way = holds(*each) ? 0 : 1;
                values_[each->id] = each->is(op::parameter) ? arguments.at(each->number - 2) : perform(graph, *each);
            }
            const std::size_t place = graph.predecessor_index(*here, way);
            here = here->successors[way];
            std::vector<std::int64_t> incoming;
            for (const node* const phi : here->phis) incoming.push_back(of(*phi, place));
            for (std::size_t index = 0; index < incoming.size(); ++index)
                values_[here->phis[index]->id] = incoming[index];
        }
        return ending::ran_too_long;
    }

private:
    std::int64_t of(const node& user, std::size_t index) const {
        const node& input = user.input(index);
        return input.is(op::constant) ? input.signed_value() : values_[input.id];
    }

    bool holds(const node& asked) const {
        using enum compiler::ir::condition;
        const std::int64_t left = of(asked, 0);
        const std::int64_t right = of(asked, 1);
        const bool answer = asked.question == equal           ? left == right
                            : asked.question == less          ? left < right
                            : asked.question == less_or_equal ? left <= right
                                                              : std::uint64_t(left) < std::uint64_t(right);
        return answer != asked.is_negated;
    }

    array& holder_of(const node& access) { return arrays.at(of(access, 0) - 1); }

    std::int64_t perform(compiler::ir::graph& graph, const node& asked) {
        switch (asked.what) {
        case op::guard:
        case op::refine: return of(asked, 0);
        case op::test: return holds(asked);
        case op::select: return of(asked, holds(asked) ? 2 : 3);
        case op::array_length: return std::ssize(holder_of(asked).elements);
        case op::load_element: return holder_of(asked).elements.at(of(asked, 1));
        case op::store_element: return holder_of(asked).elements.at(of(asked, 1)) = std::int32_t(of(asked, 2));
        case op::load_field: return holder_of(asked).fields.at(asked.number / 4);
        case op::store_field: return holder_of(asked).fields.at(asked.number / 4) = std::int32_t(of(asked, 1));
        case op::call: return ++arrays.front().fields[3];
        case op::poll:
        case op::jump:
        case op::branch: return 0;
        default: break;
        }
        std::vector<node*> constants(asked.inputs.size());
        node copy = asked;
        copy.inputs = constants;
        for (std::size_t index = 0; index < copy.inputs.size(); ++index) {
            constants[index] = &graph.constant(asked.input(index).result, std::uint64_t(of(asked, index)));
        }
        const node* const value = evaluate(graph, copy);
        if (value == nullptr) throw std::logic_error{"cannot run " + to_text(asked)};
        return value->signed_value();
    }

    std::vector<std::int64_t> values_;
};

}  // namespace vmkit::test
