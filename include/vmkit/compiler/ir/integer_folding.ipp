#pragma once

#include <bit>
#include <utility>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {

/// The identities of a binary operator on integers. Rewriting one into another starts again on the result.
class integer_folder {
public:
    integer_folder(graph& within, node& asked)
        : within_{within},
          asked_{asked},
          left_{asked.input(0)},
          right_{asked.input(1)},
          width_{asked.result == type::int32 ? 32 : 64} {}

    node* fold() {
        const bool is_out_of_order = left_.is(op::constant) || (!right_.is(op::constant) && left_.id > right_.id);
        if (is_associative() && is_out_of_order) return become(asked_.what, right_, left_);
        if (is_associative() && right_.is(op::constant) && has_constant(left_, asked_.what)) {
            node* constants[] = {left_.inputs[1], &right_};
            node* const both = evaluate(within_, {.what = asked_.what, .result = asked_.result, .inputs = constants});
            return become(asked_.what, left_.input(0), *both);
        }
        switch (asked_.what) {
        case op::add: return fold_add();
        case op::subtract: return fold_subtract();
        case op::multiply: return fold_multiply();
        case op::divide:
        case op::remainder: return fold_division();
        case op::bit_and: return fold_and();
        case op::bit_or:
        case op::bit_xor: return fold_or();
        case op::shift_left:
        case op::shift_right:
        case op::unsigned_shift_right:
        case op::rotate_left: return fold_shift();
        case op::minimum:
        case op::maximum: return fold_extreme();
        default: return nullptr;
        }
    }

private:
    bool is_associative() const {
        return asked_.is(op::add) || asked_.is(op::multiply) || asked_.is(op::bit_and) || asked_.is(op::bit_or) ||
               asked_.is(op::bit_xor) || asked_.is(op::minimum) || asked_.is(op::maximum);
    }

    static bool has_constant(const node& value, op what) { return value.is(what) && value.input(1).is(op::constant); }
    static bool same(node& one, node& other) { return &one.origin() == &other.origin(); }
    bool right_is(std::int64_t value) const { return right_.is(op::constant) && right_.signed_value() == value; }
    std::uint64_t right_bits() const { return static_cast<std::uint64_t>(right_.number); }
    bool right_is_power_of_two() const { return right_.is(op::constant) && std::has_single_bit(right_bits()); }
    node& number(std::uint64_t bits) { return within_.constant(asked_.result, bits); }
    node& count(std::int64_t bits) { return within_.constant(type::int32, static_cast<std::uint64_t>(bits)); }

    node* become(op what, node& left, node& right) {
        asked_.what = what;
        asked_.inputs[0] = &left;
        asked_.inputs[1] = &right;
        return ir::fold(within_, asked_);
    }

    node* become(op what, node& only) {
        asked_.what = what;
        asked_.inputs = asked_.inputs.first(1);
        asked_.inputs[0] = &only;
        return ir::fold(within_, asked_);
    }

    node* fold_add() {
        if (right_is(0)) return &left_;
        if (right_.is(op::negate)) return become(op::subtract, left_, right_.input(0));
        if (left_.is(op::subtract) && same(left_.input(1), right_)) return &left_.input(0);
        if (right_.is(op::subtract) && same(right_.input(1), left_)) return &right_.input(0);
        return fold_rotation();
    }

    node* fold_subtract() {
        if (right_.is(op::constant)) return become(op::add, left_, number(-right_bits()));
        if (left_.is(op::constant) && left_.number == 0) return become(op::negate, right_);
        if (right_.is(op::negate)) return become(op::add, left_, right_.input(0));
        if (left_.is(op::add) && same(left_.input(0), right_)) return &left_.input(1);
        if (left_.is(op::add) && same(left_.input(1), right_)) return &left_.input(0);
        const offset_value from = offset_value::of(left_);
        const offset_value taken = offset_value::of(right_);
        return from.base == taken.base ? &number(static_cast<std::uint64_t>(from.offset - taken.offset)) : nullptr;
    }

    node* fold_multiply() {
        if (right_is(0)) return &right_;
        if (right_is(-1)) return become(op::negate, left_);
        return right_is_power_of_two() ? become(op::shift_left, left_, count(std::countr_zero(right_bits()))) : nullptr;
    }

    node* fold_division() {
        const bool divides = asked_.is(op::divide);
        if (right_is(1) || right_is(-1)) return divides ? become(op::multiply, left_, right_) : &number(0);
        if (!right_is_power_of_two() || right_.signed_value() < 0 || range_of(left_).low < 0) return nullptr;
        return divides ? become(op::shift_right, left_, count(std::countr_zero(right_bits())))
                       : become(op::bit_and, left_, number(right_bits() - 1));
    }

    node* fold_and() {
        if (right_is(0)) return &right_;
        if (right_is(-1) || &left_ == &right_) return &left_;
        if (!right_.is(op::constant)) return nullptr;
        if (left_.is(op::narrow) && right_bits() <= (left_.stored == storage::int8 ? 0xFFU : 0xFFFFU)) {
            return become(op::bit_and, left_.input(0), right_);
        }
        const std::uint64_t low_ones = right_bits() & ~(right_bits() + 1);
        return range_of(left_).is_within({0, static_cast<std::int64_t>(low_ones)}) ? &left_ : nullptr;
    }

    node* fold_or() {
        if (right_is(0)) return &left_;
        if (&left_ == &right_) return asked_.is(op::bit_or) ? &left_ : &number(0);
        if (asked_.is(op::bit_or) && right_is(-1)) return &right_;
        if (asked_.is(op::bit_xor) && right_is(1) && left_.is(op::test)) {
            asked_.what = op::test;
            copy_condition(within_, left_, true, asked_);
            return nullptr;
        }
        return fold_rotation();
    }

    node* fold_rotation() {
        const node& up = left_.is(op::shift_left) ? left_ : right_;
        const node& down = left_.is(op::shift_left) ? right_ : left_;
        if (!up.is(op::shift_left) || !down.is(op::unsigned_shift_right)) return nullptr;
        if (!same(up.input(0), down.input(0))) return nullptr;
        // With a count of zero both halves are the whole, which only `or` puts up with.
        const bool adds_up =
            has_constant(up, op::shift_left) && down.input(1).is(op::constant)
                ? up.input(1).number + down.input(1).number == width_ && up.input(1).number % width_ != 0
                : asked_.is(op::bit_or) &&
                      (is_complement(up.input(1), down.input(1)) || is_complement(down.input(1), up.input(1)));
        return adds_up ? become(op::rotate_left, up.input(0), up.input(1)) : nullptr;
    }

    bool is_complement(const node& one, node& other) const {
        if (one.is(op::negate)) return same(one.input(0), other);
        return one.is(op::subtract) && one.input(0).is(op::constant) && one.input(0).number == width_ &&
               same(one.input(1), other);
    }

    node* fold_shift() {
        if (has_constant(right_, op::bit_and) && (~right_.input(1).number & (width_ - 1)) == 0) {
            return become(asked_.what, left_, right_.input(0));
        }
        if (!right_.is(op::constant)) return nullptr;
        const std::int64_t distance = right_.number & (width_ - 1);
        if (distance == 0) return &left_;
        asked_.inputs[1] = &count(distance);
        if (has_constant(left_, asked_.what)) {
            const std::int64_t total = distance + (left_.input(1).number & (width_ - 1));
            if (total < width_) return become(asked_.what, left_.input(0), count(total));
        }
        if (width_ == 32 && has_constant(left_, op::shift_left) && left_.input(1).number == distance) {
            if (asked_.is(op::unsigned_shift_right)) {
                return become(op::bit_and, left_.input(0), number(0xFFFF'FFFFU >> distance));
            }
            if (asked_.is(op::shift_right) && (distance == 16 || distance == 24)) {
                asked_.stored = distance == 16 ? storage::int16 : storage::int8;
                return become(op::narrow, left_.input(0));
            }
        }
        return nullptr;
    }

    node* fold_extreme() {
        if (&left_ == &right_) return &left_;
        const std::optional<bool> is_ordered =
            decide_by_ranges(condition::less_or_equal, range_of(left_), range_of(right_));
        if (!is_ordered) return nullptr;
        return *is_ordered == asked_.is(op::minimum) ? &left_ : &right_;
    }

    graph& within_;
    node& asked_;
    node& left_;
    node& right_;
    const std::int64_t width_;
};

VMKIT_DECL node* fold_integer(graph& within, node& asked) { return integer_folder{within, asked}.fold(); }

}  // namespace vmkit::compiler::ir
