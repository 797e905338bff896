#pragma once

#include <cstdint>

namespace vmkit::interpreter {

/// Why a handler left the dispatch loop. Comments name the values in the thread's `last_exit`.
enum class exit_reason : std::uint8_t {
    /// The frame is done, and its caller is machine code or C++: the result.
    returned,
    /// The new frame's method has machine code.
    calls_machine_code,
    /// The new frame's method is untranslated or hot, or its stack check failed.
    method_entry,
    /// A loop is hot, or must poll.
    back_edge,
    unresolved,
    /// The runtime is to perform the whole instruction.
    in_runtime,
    /// A class, and another that its cache does not know.
    type_miss,
    /// A class, and a selector that its cache does not know.
    selector_miss,

    /// The thread's `exception` is set.
    thrown,
    null_pointer,
    divide_by_zero,
    /// The index and the length.
    bad_index,
    /// The object's class and the one wanted.
    bad_cast,
    /// The stored object's class.
    bad_array_store,
};

}  // namespace vmkit::interpreter
