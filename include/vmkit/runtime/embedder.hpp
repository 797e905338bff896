#pragma once

#include <vmkit/runtime/heap_host.hpp>
#include <vmkit/runtime/threads/crossing_fence.hpp>

namespace vmkit {

/// What the runtime needs of the C++ program that holds the VM. It lasts as long as the runtime.
class embedder {
public:
    embedder() = default;
    embedder(const embedder&) = delete;
    embedder& operator=(const embedder&) = delete;
    virtual ~embedder() = default;

    /// The objects that the program holds. The world is stopped.
    virtual void visit_roots(root_visitor visit) = 0;

    crossing_fence crossings;
};

}  // namespace vmkit
