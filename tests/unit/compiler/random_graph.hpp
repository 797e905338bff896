#pragma once

#include <cstdint>
#include <iterator>
#include <random>
#include <vector>

#include "sketch.hpp"

namespace vmkit::test {

/// A seeded method of nested loops, branches and switches over many variables of every numeric type.
///
/// It takes an array of `array_length` ints and then some ints, and returns a long that depends on every variable.
class random_graph : public sketch {
public:
    static constexpr int array_length = 16;
    static constexpr int int_parameters = 3;

    /// Both take an int, a long and a double, and give a long.
    struct callees {
        std::uint32_t java_method;
        const leaf_function* leaf;
    };

    random_graph(unsigned seed, callees called, bool has_extensions)
        : random_{seed}, called_{called}, has_extensions_{has_extensions}, array_{parameter(type::reference)} {
        for (int i = 0; i < int_parameters; ++i) variables_.push_back(&parameter());
        for (unsigned i = 0, count = 4 + below(seed % 2 == 0 ? 8 : 60); i < count; ++i) {
            variables_.push_back(&convert(*variables_[below(int_parameters)], types[i % 4]));
        }
        statements(0);
        node* sum = &wide(0);
        for (node* each : variables_) sum = &binary(op::add, binary(op::multiply, *sum, wide(31)), bits_of(*each));
        give(*sum);
        finish();
    }

private:
    static constexpr type types[] = {type::int32, type::int64, type::float32, type::float64};
    using variables = std::vector<node*>;

    unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }

    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    static bool is_floating(type asked) { return asked == type::float32 || asked == type::float64; }

    node& unary(op what, node& value, type result) { return add({.what = what, .result = result}, {&value}); }
    node& convert(node& value, type to) { return value.result == to ? value : unary(op::convert, value, to); }

    /// Not those of a NaN, which may differ.
    node& bits_of(node& value) {
        if (!is_floating(value.result)) return convert(value, type::int64);
        return convert(binary(op::multiply, convert(value, type::float64), real(1024)), type::int64);
    }

    node& constant(type wanted) {
        const std::int64_t number =
            one_of<std::int64_t>({0, 1, -1, 2, 3, 5, 7, -8, 10, 255, 65535, 1 << 20, INT32_MIN, INT32_MAX, INT64_MIN,
                                  1'000'000'000'039, -static_cast<std::int64_t>(below(1000))});
        if (wanted == type::float64) return real(static_cast<double>(number) / 4);
        if (wanted == type::float32)
            return graph.constant(wanted, std::bit_cast<std::uint32_t>(static_cast<float>(number)));
        return graph.constant(wanted, static_cast<std::uint64_t>(number));
    }

    node& variable(type wanted) {
        for (;;) {
            if (node& found = *variables_[below(variables_.size())]; found.result == wanted) return found;
        }
    }

    node& operand(type wanted) {
        const unsigned kind = below(10);
        return kind < 2 ? constant(wanted) : kind < 4 ? expression(wanted) : variable(wanted);
    }

    node& expression(type wanted) {
        node& left = operand(wanted);
        switch (below(8)) {
        case 0: return convert(operand(types[below(4)]), wanted);
        case 1: return unary(one_of({op::negate, op::absolute}), left, wanted);
        case 2: return convert(wanted == type::int32 ? small_result() : load_element(array_, index()), wanted);
        default: return is_floating(wanted) ? float_expression(left) : integer_expression(left);
        }
    }

    node& float_expression(node& left) {
        node& right = operand(left.result);
        if (has_extensions_ && below(8) == 0) {
            node& addend = operand(left.result);
            return add({.what = op::fused_multiply_add, .result = left.result}, {&left, &right, &addend});
        }
        return binary(one_of({op::add, op::subtract, op::multiply, op::divide}), left, right);
    }

    node& integer_expression(node& left) {
        const type wanted = left.result;
        switch (below(8)) {
        case 0: {
            node& count = operand(type::int32);
            return binary(one_of({op::shift_left, op::shift_right, op::unsigned_shift_right, op::rotate_left}), left,
                          count);
        }
        case 1: {
            node* divisor = &operand(wanted);
            if (!divisor->is(op::constant) || divisor->number == 0)
                divisor = &binary(op::bit_or, *divisor, graph.constant(wanted, 1));
            return binary(one_of({op::divide, op::remainder}), left, *divisor);
        }
        case 2: {
            node& scaled = binary(op::shift_left, variable(wanted), integer(static_cast<int>(below(4))));
            return binary(op::add, left, scaled);
        }
        case 3:
            return wanted == type::int64 ? binary(op::multiply_high, left, operand(wanted))
                                         : unary(op::reverse_bytes, left, wanted);
        default: {
            node& right = operand(wanted);
            return binary(one_of({op::add, op::add, op::subtract, op::multiply, op::bit_and, op::bit_or, op::bit_xor,
                                  op::minimum, op::maximum}),
                          left, right);
        }
        }
    }

    node& small_result() {
        if (below(8) == 0) {
            node& loaded = load_element(array_, index(), storage::int8);
            return test(condition::equal, loaded, integer(one_of({0, -1, -3, 1, 255})));
        }
        node& left = operand(types[below(4)]);
        if (has_extensions_ && !is_floating(left.result) && below(3) == 0) {
            return unary(one_of({op::leading_zeros, op::trailing_zeros, op::bit_count}), left, type::int32);
        }
        if (left.result == type::int32 && below(3) == 0) {
            return add({.what = op::narrow,
                        .result = type::int32,
                        .stored = one_of({storage::int8, storage::int16, storage::uint16})},
                       {&left});
        }
        node& right = operand(left.result);
        if (left.result == type::int32 || below(2) == 0) {
            const condition asked = question(left.result);
            return test(asked, left, right, below(2) == 0);
        }
        return add({.what = op::compare, .result = type::int32, .number = one_of({-1, 1})}, {&left, &right});
    }

    condition question(type compared) {
        if (!is_floating(compared) && below(4) == 0) return condition::below;
        return one_of({condition::equal, condition::less, condition::less_or_equal});
    }

    node& index() {
        node& low = binary(op::bit_and, variable(type::int32), integer(array_length / 2 - 1));
        return below(2) == 0 ? low : binary(op::add, low, integer(static_cast<int>(below(array_length / 2))));
    }

    void statements(unsigned depth) {
        for (unsigned count = below(depth == 0 ? 24 : 7); count > 0; --count) {
            const unsigned kind = below(depth < 3 ? 16 : 12);
            node*& target = variables_[below(variables_.size())];
            if (kind < 7) target = &expression(target->result);
            if (kind == 7 || kind == 8)
                std::swap(target, *std::find(variables_.begin(), variables_.end(), &variable(target->result)));
            if (kind == 9) store();
            if (kind == 10 && below(2) == 0) target = &convert(call_something(), target->result);
            if (kind == 12 || kind == 13) choice(depth + 1);
            if (kind == 14) loop(depth + 1);
            if (kind == 15 && below(2) == 0) table(depth + 1);
        }
    }

    void store() {
        node& at = index();
        store_element(array_, at, operand(type::int32));
    }

    node& call_something() {
        node& first = operand(type::int32);
        node& second = operand(type::int64);
        node& third = convert(operand(type::int32), type::float64);
        if (below(2) == 0) {
            return add({.what = op::call_leaf,
                        .result = type::int64,
                        .number = static_cast<std::int64_t>(address_of(called_.leaf))},
                       {&first, &second, &third});
        }
        return add({.what = op::call, .result = type::int64, .state = state({&variable(type::int32)})},
                   {&integer(static_cast<std::int32_t>(called_.java_method)), &first, &second, &third});
    }

    /// Some arms are empty, so that their edges are critical.
    void arms(const std::vector<block*>& starts, block& merge, unsigned depth) {
        const variables before = variables_;
        std::vector<variables> ends(merge.predecessors.size(), before);
        for (block* start : starts) {
            enter(*start);
            variables_ = before;
            statements(depth);
            jump(merge);
            ends.push_back(variables_);
        }
        enter(merge);
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            if (std::all_of(ends.begin(), ends.end(), [&](const variables& end) { return end[i] == before[i]; }))
                continue;
            variables_[i] = &phi({ends[0][i]});
            for (std::size_t end = 1; end < ends.size(); ++end) graph.append_input(*variables_[i], *ends[end][i]);
        }
    }

    void choice(unsigned depth) {
        const double share = one_of({0.001, 0.3, 0.5, 0.999});
        node& left = operand(types[below(4)]);
        node& right = operand(left.result);
        block& merge = new_block(here->frequency);
        std::vector<block*> starts{&new_block(here->frequency * share)};
        if (below(2) == 0) starts.push_back(&new_block(here->frequency * (1 - share)));
        branch(question(left.result), left, right, *starts[0], starts.size() == 2 ? *starts[1] : merge).is_negated =
            below(2) == 0;
        arms(starts, merge, depth);
    }

    void table(unsigned depth) {
        node& key = binary(op::remainder, variable(type::int32), integer(12));
        block& merge = new_block(here->frequency);
        const std::vector<block*> starts{&new_block(here->frequency * 0.8), &new_block(here->frequency * 0.1)};
        here->keys = graph.make_array<std::int32_t>(2 + below(12));
        std::int32_t next = -static_cast<std::int32_t>(below(8));
        for (std::int32_t& each : here->keys) each = next += one_of({1, 1, 1, 2, 3, 40});
        for (std::size_t i = 0; i <= here->keys.size(); ++i)
            graph.add_edge(*here, i < 2 ? *starts[i] : *one_of({starts[1], &merge}));
        add({.what = op::switch_on}, {&key});
        arms(starts, merge, depth);
    }

    void loop(unsigned depth) {
        block& header = new_block(here->frequency * 10);
        block& turn = new_block(here->frequency * 9);
        block& after = new_block(here->frequency);
        jump(header);
        enter(header);
        node& counter = phi({&integer(0)});
        for (node*& each : variables_) {
            if (below(3) == 0) each = &phi({each});
        }
        const variables at_header = variables_;
        poll({&counter, &variable(type::int64)});
        branch(condition::less, counter, integer(1 + static_cast<int>(below(4))), turn, after);
        enter(turn);
        statements(depth);
        graph.append_input(counter, binary(op::add, counter, integer(1)));
        for (std::size_t i = 0; i < variables_.size(); ++i) {
            if (at_header[i]->owner == &header) graph.append_input(*at_header[i], *variables_[i]);
        }
        jump(header);
        enter(after);
        variables_ = at_header;
    }

    std::mt19937 random_;
    callees called_;
    bool has_extensions_;
    node& array_;
    variables variables_;
};

}  // namespace vmkit::test
