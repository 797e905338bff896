#pragma once

#include <vmkit/compiler/word_program.hpp>
#include <vmkit/runtime/object_layout.hpp>

namespace vmkit::compiler {

/// All that a compiler knows of the layout and the collector.
struct heap_paths {
    object_layout layout;
    /// From a slot's address to the reference in it.
    word_program load_reference;
    /// Takes the holder, the slot's address and the reference.
    word_program store_reference;
    /// From a size to zeroed memory. It may give up.
    word_program allocate;
};

template <class Heap>
heap_paths record_heap_paths(Heap& heap) {
    heap_paths paths{Heap::object_format, {}, {}, {}};

    word_recorder load;
    paths.load_reference = load.finish(heap.load_reference(load, load.parameter(0)));

    word_recorder store;
    const word_recorder::word holder = store.parameter(0);
    const word_recorder::word slot = store.parameter(1);
    heap.store_reference(store, holder, slot, store.parameter(2));
    paths.store_reference = store.finish();

    word_recorder allocation;
    word_recorder::word memory;
    if (!heap.try_allocate(allocation, allocation.parameter(0), memory)) {
        // This collector has no fast path.
        memory = allocation.constant(0);
        allocation.check(memory != 0);
    }
    paths.allocate = allocation.finish(memory);
    return paths;
}

}  // namespace vmkit::compiler
