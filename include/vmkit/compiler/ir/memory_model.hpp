#pragma once

#include <vmkit/compiler/ir/node.hpp>

/// What Java's memory model leaves a pass free to do. No pass reads a node's `order` itself.
///
/// A pass may move, merge and remove only the loads and stores that are plain. For it, any node that `is_ordered`
/// reads and writes all of memory, as `effects_of` says, unless it touches an object that no other thread can reach.
namespace vmkit::compiler::ir {

inline bool is_ordered(const node& asked) { return asked.order != memory_order::plain; }

// Of a field or an element.

inline bool is_plain_load(const node& asked) {
    return (asked.is(op::load_field) || asked.is(op::load_element)) && !is_ordered(asked);
}

inline bool is_plain_store(const node& asked) {
    return (asked.is(op::store_field) || asked.is(op::store_element)) && !is_ordered(asked);
}

/// Whether a plain store may hand an object to another thread. That thread must find all that the object's final fields
/// lead to as the constructor left it (JLS 17.5), so no earlier store may be dropped for a later one, or delayed.
inline bool may_publish(const node& store) { return store.stored == storage::reference; }

}  // namespace vmkit::compiler::ir
