#pragma once

#include <cstdint>

namespace vmkit {

/// Why optimised code deoptimises. The interpreter then runs the instruction itself.
enum class deopt_reason : std::uint8_t {
    // No speculation failed, and compiling again would not help.

    /// The instruction throws.
    exception,
    /// It fills a cache, or registers a finalizer.
    slow_path,

    // A speculation failed. The profile remembers that for the instruction, and the code is invalidated if it keeps
    // happening.

    /// The instruction had never run.
    unresolved,
    /// The branch had never gone this way.
    untaken_path,
    /// The receiver, or the object tested, is of another class.
    other_class,
    /// A check that was moved before a loop, or widened to cover all its iterations.
    loop_check,
    /// A leaf function declined.
    declined,
    /// A final field no longer holds what its constructor stored.
    changed_final,
    /// A class was being initialised when the code was made, and this thread is not doing that now.
    initialization,
};

constexpr bool is_failed_speculation(deopt_reason reason) { return reason >= deopt_reason::unresolved; }

}  // namespace vmkit
