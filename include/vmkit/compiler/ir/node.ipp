#pragma once

#include <vmkit/compiler/ir/memory_model.hpp>
#include <vmkit/compiler/ir/node.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {

VMKIT_DECL effects effects_of(const node& asked) {
    constexpr effects barrier{.reads_memory = true, .writes_memory = true, .is_pinned = true};
    if (is_ordered(asked)) return barrier;
    switch (asked.what) {
    case op::load_field:
    case op::load_element: return {.reads_memory = true};
    // No guard shows that a raw address is valid, so such a load stays where the program has it.
    case op::load_raw: return {.reads_memory = true, .is_pinned = true};
    // A call may suspend, and return on another thread.
    case op::current_thread: return {.reads_memory = true};
    case op::store_field:
    case op::store_element:
    case op::store_raw: return {.writes_memory = true, .is_pinned = true};
    case op::take_exception:
    case op::vector_loop: return barrier;
    case op::guard:
    case op::raise:
    case op::exit: return {.may_leave = true, .is_pinned = true};
    case op::select_method: return {.may_leave = true, .is_pinned = true};
    case op::allocate_instance:
    case op::allocate_array:
    case op::box: return {.may_leave = true, .may_collect = true};
    case op::allocate_multi_array:
    case op::poll: return {.may_leave = true, .may_collect = true, .is_pinned = true};
    case op::lock:
    case op::unlock:
    case op::call:
        return {.reads_memory = true, .writes_memory = true, .may_leave = true, .may_collect = true, .is_pinned = true};
    case op::call_leaf: {
        using enum leaf_function::footprint;
        const leaf_function::footprint touches = asked.leaf().touches;
        // Whatever it does to the heap, it may read a clock or write outside the heap.
        return {.reads_memory = touches != nothing, .writes_memory = touches > reads, .is_pinned = true};
    }
    case op::phi:
    case op::parameter:
    case op::refine:
    case op::keep_alive:
    case op::jump:
    case op::branch:
    case op::switch_on:
    case op::return_value: return {.is_pinned = true};
    default: return {};
    }
}

}  // namespace vmkit::compiler::ir
