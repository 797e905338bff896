#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>

#include <vmkit/code/operands.hpp>
#include <vmkit/runtime/frames/site_kinds.hpp>
#include <vmkit/runtime/fwd.hpp>

namespace vmkit::compiler {

struct branch_counts {
    std::uint32_t taken = 0;
    std::uint32_t not_taken = 0;
};

struct receiver_counts {
    struct row {
        /// Null in a row that is unused.
        const java_class* type = nullptr;
        std::uint32_t count = 0;
    };

    /// The commonest first.
    std::array<row, 2> rows{};
    /// Calls whose receiver is in no row.
    std::uint32_t others = 0;
};

/// What has been seen of a method. A lower tier's code does the counting, so counts are approximate, and there are none
/// for what has only been interpreted. Each query is for the instruction at `pc`.
class method_profile {
public:
    explicit method_profile(const method& profiled) : method_{profiled} {}

    branch_counts branch_at(code::code_pointer pc) const;
    /// Of an instruction that a switch leads to: how often it was reached.
    std::uint32_t arrivals_at(code::code_pointer pc) const;
    /// Of a call by vtable or by selector. The thread is running, and keeps what it takes: see `compilation::keep`.
    receiver_counts receivers_at(code::code_pointer pc) const;

    /// Whether optimised code has deoptimised for this reason at this instruction, so that it is not to speculate so
    /// again.
    bool has_failed(code::code_pointer pc, deopt_reason reason) const { return first_failure(pc, reason).has_value(); }
    std::optional<std::chrono::steady_clock::time_point> first_failure(code::code_pointer pc,
                                                                       deopt_reason reason) const;
    /// Any running thread may call it.
    void note_failure(code::code_pointer pc, deopt_reason reason) const;

    /// The bytes of its current optimised code, or 0.
    std::size_t optimized_size() const;

private:
    const method& method_;
};

}  // namespace vmkit::compiler
