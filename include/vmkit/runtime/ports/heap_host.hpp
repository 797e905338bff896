#pragma once

#include <cstdint>
#include <string>

#include <vmkit/runtime/ports/heap_interface.hpp>
#include <vmkit/support/function_ref.hpp>

namespace vmkit {

/// Is given each non-null root once in a pass, and may change it.
using root_visitor = function_ref<void(root_cell&)>;

/// Gives the address that an object has after this collection, or null if it is dead.
using survivor_lookup = function_ref<object*(object*)>;

/// Lets a host add to a trace that has found all that is reachable from the roots.
struct trace_in_progress {
    survivor_lookup survivor;
    root_visitor visit;
    /// Traces all that the visited objects reach.
    function_ref<void()> close;
};

/// The fields of java.lang.ref.Reference and SoftReference that a collector handles.
struct reference_fields {
    std::uint32_t referent = 0;
    std::uint32_t next = 0;
    std::uint32_t discovered = 0;
    std::uint32_t soft_timestamp = 0;
};

enum class root_scope : std::uint8_t {
    /// Every root, and all metadata as if it were live. Also serves to update roots after marking.
    everything,
    /// As `everything`, but may leave out what was not changed since it last pointed only at old objects.
    young,
    /// Leaves out the metadata of classes that can be unloaded: see `visit_reached_metadata`.
    unloading,
};

/// What a heap needs from the VM around it. A test supplies its own, and so runs a collector without a JDK.
class heap_host {
public:
    heap_host() = default;
    heap_host(const heap_host&) = delete;
    heap_host& operator=(const heap_host&) = delete;
    virtual ~heap_host() = default;

    /// Runs `collection` while every other mutator stands still. Other collections may run while the caller waits its
    /// turn. It does not run for a caller whose own native code points into the heap.
    virtual void stop_the_world(mutator& self, function_ref<void()> collection) = 0;

    /// Runs `action`, which may collect, while native code points into no object for which `is_immovable` holds. If
    /// waiting for that could deadlock, it does not run.
    virtual void without_pins(mutator&, function_ref<void()> action) { action(); }

    // The rest is for a `collection` to call.

    /// Whether native code points into any such object.
    virtual bool has_pins() const { return false; }

    /// Hears of each collection as it ends.
    virtual void note_collection(const collection_record&) {}

    virtual void for_each_mutator(function_ref<void(mutator&)> visit) = 0;

    /// `young` is where the young generation lies, and empty if there is none.
    virtual void visit_roots(root_scope scope, address_range young, root_visitor visit) = 0;

    /// After `root_scope::unloading`: visits the metadata of each loader that tracing has reached since the last call,
    /// and returns whether there was one. The collector traces and calls again until there is none.
    virtual bool visit_reached_metadata(survivor_lookup survivor, root_visitor visit) = 0;
    /// These spare it a search. Any of a trace's threads tells of a shape whose `owner_reached` it has just set, and of
    /// each live class loader and mirror.
    virtual void note_reached_owner(const object_shape&) {}
    virtual void note_live_holder(const object*) {}
    /// Frees the classes that `visit_reached_metadata` never reached. Their dead instances have no shape afterwards.
    virtual void unload_unreached_metadata() = 0;

    /// Lets the host revive the dead objects that C++ destructors will use. It comes after finalizable objects have
    /// been revived, and before phantom references are cleared.
    virtual void revive_for_destructors(const trace_in_progress&) {}

    /// Updates or clears the references that keep nothing alive: weak JNI handles and interned strings.
    virtual void sweep_weak_roots(root_scope scope, address_range young, survivor_lookup survivor) = 0;

    virtual reference_fields reference_layout() const = 0;
    /// The milliseconds that SoftReference.get has been copying to its timestamp since the last collection.
    virtual std::int64_t soft_reference_clock() const = 0;
    /// The head of the list of cleared references, linked by `discovered`. It is among the roots; collections prepend.
    virtual root_cell& pending_references() = 0;

    /// A class's name, for the heap verifier's messages.
    virtual std::string name_of(const object_shape& shape) const = 0;
};

}  // namespace vmkit
