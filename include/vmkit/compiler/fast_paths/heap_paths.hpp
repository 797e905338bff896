#pragma once

#include <vmkit/compiler/fast_paths/lock_paths.hpp>
#include <vmkit/compiler/fast_paths/word_program.hpp>
#include <vmkit/runtime/objects/object_layout.hpp>

namespace vmkit::compiler {

/// All that a compiler knows of the layout, the collector and the locking policy.
struct heap_paths {
    object_layout layout;
    /// From a slot's address to the reference in it.
    word_program load_reference;
    /// Takes the holder, the slot's address and the reference.
    word_program store_reference;
    /// From a size, the address of a shape and an allocation site to zeroed memory. It may give up.
    word_program allocate;

    // These are empty unless the collector has a barrier of its own for weak references.

    /// As `load_reference`, for a Reference's referent.
    word_program load_referent{};
    /// Takes a slot that may be of either kind, and its holder.
    word_program load_any_reference{};

    lock_paths locks{};

    bool has_weak_barrier() const { return !load_referent.steps.empty(); }
};

}  // namespace vmkit::compiler
