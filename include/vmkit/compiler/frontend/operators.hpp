#pragma once

#include <vmkit/code/arithmetic.hpp>
#include <vmkit/compiler/frontend/register_types.hpp>

/// The node for each operator of the register code, less its type and its inputs.
namespace vmkit::compiler::frontend {

inline ir::node pattern_for(code::arithmetic::add) { return {.what = ir::op::add}; }
inline ir::node pattern_for(code::arithmetic::subtract) { return {.what = ir::op::subtract}; }
inline ir::node pattern_for(code::arithmetic::multiply) { return {.what = ir::op::multiply}; }
inline ir::node pattern_for(code::arithmetic::divide) { return {.what = ir::op::divide}; }
inline ir::node pattern_for(code::arithmetic::remainder) { return {.what = ir::op::remainder}; }
inline ir::node pattern_for(code::arithmetic::bit_and) { return {.what = ir::op::bit_and}; }
inline ir::node pattern_for(code::arithmetic::bit_or) { return {.what = ir::op::bit_or}; }
inline ir::node pattern_for(code::arithmetic::bit_xor) { return {.what = ir::op::bit_xor}; }
inline ir::node pattern_for(code::arithmetic::shift_left) { return {.what = ir::op::shift_left}; }
inline ir::node pattern_for(code::arithmetic::shift_right) { return {.what = ir::op::shift_right}; }
inline ir::node pattern_for(code::arithmetic::unsigned_shift_right) { return {.what = ir::op::unsigned_shift_right}; }
inline ir::node pattern_for(code::arithmetic::negate) { return {.what = ir::op::negate}; }
inline ir::node pattern_for(code::arithmetic::square_root) { return {.what = ir::op::square_root}; }

template <int Unordered>
ir::node pattern_for(code::arithmetic::compare<Unordered>) {
    return {.what = ir::op::compare, .number = Unordered};
}

template <class To>
ir::node pattern_for(code::arithmetic::convert<To>) {
    if (sizeof(To) < 4) return {.what = ir::op::narrow, .stored = storage_for<To>};
    return {.what = ir::op::convert};
}

}  // namespace vmkit::compiler::frontend
