#pragma once

#include <vmkit/interpreter/call_primitives.hpp>
#include <vmkit/interpreter/object_primitives.hpp>
#include <vmkit/interpreter/value_primitives.hpp>

namespace vmkit::interpreter {

/// The interpreter's `code::machine`: three families of primitives over one activation. It lives for one instruction.
template <class Heap, bool Profiles, bool Fuses = false>
struct machine : value_primitives, object_primitives<Heap>, call_primitives<Heap, Profiles, Fuses> {
    explicit machine(activation now)
        : value_primitives{now}, object_primitives<Heap>{now}, call_primitives<Heap, Profiles, Fuses>{now} {}
};

}  // namespace vmkit::interpreter
