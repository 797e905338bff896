#pragma once

#include <cstdint>
#include <optional>

#include <vmkit/compiler/ir/graph.hpp>

/// What changes by a constant on each iteration of a loop. Values are compared by their `origin`.
namespace vmkit::compiler::ir {

/// A loop that goes on only while `counter + tested_offset` has not reached `limit`. It may have other exits too.
/// Nothing here says that the counter does not wrap, unless `cannot_overflow`.
struct counted_loop {
    /// An int32 phi of the header.
    node* counter;
    /// Its value on entry.
    node* start;
    /// Added on each iteration. Not zero.
    std::int32_t step;
    /// Computed outside the loop.
    node* limit;
    /// The loop goes on at the limit too: `<=` or `>=`, and not `<` or `>`.
    bool is_inclusive;
    /// 0 for `for (; i < n; i++)`, 1 for `while (++i < n)`.
    std::int32_t tested_offset;
    /// A branch or a guard that every iteration passes.
    node* test;
    /// Where a branch goes on in the loop: the header, or a block with no other predecessor. Null for a guard.
    block* body;

    /// Whether the test alone keeps the counter from wrapping.
    bool cannot_overflow() const { return (step == 1 || step == -1) && !is_inclusive && tested_offset == 0; }
};

std::optional<counted_loop> as_counted(const graph& within, const loop& asked);

/// The nearest block that dominates all the latches.
const block& last_block_of_every_iteration(const loop& asked);

/// What each iteration adds to an int32 phi of the header, if that is one constant.
std::optional<std::int32_t> step_of(node& phi);

/// `scale * variable + invariant + offset`, in wrapping int32 arithmetic.
struct linear_form {
    /// Not zero.
    std::int32_t scale = 1;
    /// Computed outside the loop, or null.
    node* invariant = nullptr;
    bool subtracts_invariant = false;
    std::int32_t offset = 0;
};

/// How `value` follows from `variable`, a phi of the loop's header.
std::optional<linear_form> as_linear(node& value, const node& variable, const loop& around);

}  // namespace vmkit::compiler::ir
