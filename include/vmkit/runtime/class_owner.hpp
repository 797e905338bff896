#pragma once

#include <memory_resource>

#include <vmkit/runtime/object.hpp>

namespace vmkit {

/// What is unloaded as one: the classes of a loader, or a single weak hidden class, with all their metadata.
/// Any thread may use it. Nothing here collects; a full metaspace throws `metaspace_exhausted`.
class class_owner {
public:
    /// Zeroed memory below 2 GiB, which is freed with the owner and no sooner.
    std::pmr::memory_resource& arena();

    /// A cell in the arena that keeps `target` alive for as long as the owner lives. It is not stored to again.
    root_cell& add_root(object* target);
};

}  // namespace vmkit
