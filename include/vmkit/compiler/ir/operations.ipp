#pragma once

#include <vmkit/compiler/ir/operations.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {

VMKIT_DECL std::string_view name_of(op named) {
    switch (named) {
    case op::constant: return "constant";
    case op::object_constant: return "object_constant";
    case op::removed_object: return "removed_object";
    case op::phi: return "phi";
    case op::parameter: return "parameter";
    case op::refine: return "refine";
    case op::add: return "add";
    case op::subtract: return "subtract";
    case op::multiply: return "multiply";
    case op::divide: return "divide";
    case op::remainder: return "remainder";
    case op::bit_and: return "bit_and";
    case op::bit_or: return "bit_or";
    case op::bit_xor: return "bit_xor";
    case op::shift_left: return "shift_left";
    case op::shift_right: return "shift_right";
    case op::unsigned_shift_right: return "unsigned_shift_right";
    case op::negate: return "negate";
    case op::square_root: return "square_root";
    case op::convert: return "convert";
    case op::narrow: return "narrow";
    case op::reinterpret: return "reinterpret";
    case op::compare: return "compare";
    case op::test: return "test";
    case op::minimum: return "minimum";
    case op::maximum: return "maximum";
    case op::absolute: return "absolute";
    case op::leading_zeros: return "leading_zeros";
    case op::trailing_zeros: return "trailing_zeros";
    case op::bit_count: return "bit_count";
    case op::reverse_bytes: return "reverse_bytes";
    case op::rotate_left: return "rotate_left";
    case op::multiply_high: return "multiply_high";
    case op::fused_multiply_add: return "fused_multiply_add";
    case op::round: return "round";
    case op::select: return "select";
    case op::array_length: return "array_length";
    case op::class_of: return "class_of";
    case op::load_metadata: return "load_metadata";
    case op::load_cell: return "load_cell";
    case op::current_thread: return "current_thread";
    case op::is_initializer: return "is_initializer";
    case op::load_field: return "load_field";
    case op::store_field: return "store_field";
    case op::load_element: return "load_element";
    case op::store_element: return "store_element";
    case op::load_raw: return "load_raw";
    case op::store_raw: return "store_raw";
    case op::compare_exchange: return "compare_exchange";
    case op::fence: return "fence";
    case op::spin_wait: return "spin_wait";
    case op::guard: return "guard";
    case op::select_method: return "select_method";
    case op::allocate_instance: return "allocate_instance";
    case op::allocate_array: return "allocate_array";
    case op::box: return "box";
    case op::allocate_multi_array: return "allocate_multi_array";
    case op::lock: return "lock";
    case op::unlock: return "unlock";
    case op::poll: return "poll";
    case op::call: return "call";
    case op::call_leaf: return "call_leaf";
    case op::take_exception: return "take_exception";
    case op::keep_alive: return "keep_alive";
    case op::vector_loop: return "vector_loop";
    case op::jump: return "jump";
    case op::branch: return "branch";
    case op::switch_on: return "switch_on";
    case op::return_value: return "return_value";
    case op::exit: return "exit";
    case op::raise: return "raise";
    }
    return "?";
}

VMKIT_DECL std::string_view name_of(type named) {
    switch (named) {
    case type::none: return "none";
    case type::int32: return "int32";
    case type::int64: return "int64";
    case type::float32: return "float32";
    case type::float64: return "float64";
    case type::reference: return "reference";
    }
    return "?";
}

VMKIT_DECL std::string_view name_of(storage named) {
    switch (named) {
    case storage::int8: return "int8";
    case storage::uint16: return "uint16";
    case storage::int16: return "int16";
    case storage::int32: return "int32";
    case storage::int64: return "int64";
    case storage::float32: return "float32";
    case storage::float64: return "float64";
    case storage::reference: return "reference";
    }
    return "?";
}

VMKIT_DECL std::string_view name_of(condition named) {
    switch (named) {
    case condition::equal: return "equal";
    case condition::less: return "less";
    case condition::less_or_equal: return "less_or_equal";
    case condition::below: return "below";
    case condition::is_instance: return "is_instance";
    case condition::is_instance_or_null: return "is_instance_or_null";
    case condition::has_class: return "has_class";
    case condition::selects_method: return "selects_method";
    case condition::fits_class: return "fits_class";
    }
    return "?";
}

}  // namespace vmkit::compiler::ir
