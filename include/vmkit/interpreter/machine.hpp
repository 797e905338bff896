#pragma once

#include <vmkit/interpreter/call_primitives.hpp>
#include <vmkit/interpreter/object_primitives.hpp>
#include <vmkit/interpreter/value_primitives.hpp>

namespace vmkit::interpreter {

/// The interpreter's `code::machine`: three families of primitives over one activation. It lives for one instruction.
template <class Heap, class Locks, bool Profiles, bool Fuses = false>
struct machine : value_primitives, object_primitives<Heap, Locks>, call_primitives<Heap, Locks, Profiles, Fuses> {
    explicit machine(activation now)
        : value_primitives{now},
          object_primitives<Heap, Locks>{now},
          call_primitives<Heap, Locks, Profiles, Fuses>{now} {}
};

}  // namespace vmkit::interpreter
