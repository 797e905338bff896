#pragma once

#include <vmkit/compiler/fast_paths/word_program.hpp>
#include <vmkit/runtime/objects/object_layout.hpp>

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

}  // namespace vmkit::compiler
