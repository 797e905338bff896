#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/runtime/cancellation/cancellation_request.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/runtime/threads/crossing_fence.hpp>

namespace vmkit {

/// What the runtime needs of the C++ program that holds the VM. It lasts as long as the runtime.
class embedder {
public:
    embedder() = default;
    embedder(const embedder&) = delete;
    embedder& operator=(const embedder&) = delete;
    virtual ~embedder() = default;

    // The steps of a collection, while the world is stopped. The middle three are as in `heap_host`.

    virtual void before_collection(thread& self) = 0;
    /// The objects that the program holds.
    virtual void visit_roots(root_visitor visit) = 0;
    virtual void revive_for_destructors(const trace_in_progress& trace) = 0;
    /// Updates or clears those that it holds weakly.
    virtual void sweep_weak_roots(survivor_lookup survivor) = 0;
    virtual void after_collection() = 0;

    /// For a safe thread whose allocation has failed. Waits a while for the destructors that objects were revived for,
    /// and returns whether another collection may now free those.
    virtual bool await_destructors() = 0;

    crossing_fence crossings;

    /// See cancellation/closing.hpp.
    enum class access : std::uint8_t { open, closing, closed };
    std::atomic<access> host_access{access::open};
    /// What cancels the host's calls, once access is no longer open.
    cancellation_request closing{cancellation_cause::closing};
};

}  // namespace vmkit
