#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <vector>

#include <vmkit/embed/binding/function_table.hpp>
#include <vmkit/embed/calls/overload_cache.hpp>
#include <vmkit/embed/core/close_listeners.hpp>
#include <vmkit/embed/core/host_threads.hpp>
#include <vmkit/embed/core/root_table.hpp>
#include <vmkit/embed/fwd.hpp>
#include <vmkit/runtime/ports/embedder.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit::embed {
namespace plugins {
class reload_wait;
}

/// What the typed interface keeps for a VM. Like the runtime it is never destroyed, so handles may outlive the `jvm`.
class vm_state final : public embedder {
public:
    vm_state(jvm& holder, runtime& vm) : owner{holder}, roots{vm}, functions{vm}, host_threads{vm} {}

    void before_collection(thread& self) override { functions.drop_lost_captures(self); }
    void visit_roots(root_visitor visit) override { roots.visit(visit); }
    void revive_for_destructors(const trace_in_progress& trace) override { functions.revive_captures(trace); }
    void sweep_weak_roots(survivor_lookup survivor) override {
        functions.sweep(survivor);
        if (functions.has_captures()) roots.sweep(survivor);
    }
    void after_collection() override { functions.retire_dead(); }
    bool await_destructors() override { return functions.await_destructors(); }

    jvm& owner;
    root_table roots;
    function_table functions;
    thread_attacher host_threads;
    overload_cache overloads;
    /// The awaited calls that are in flight.
    close_listeners awaiters;

    // Null until they are first needed:

    std::atomic<loader*> system_loader{nullptr};
    /// The `valueOf` of each primitive's wrapper class, by basic_type.
    std::array<std::atomic<method*>, 16> boxing_methods{};

    /// Orders the threads that bind native methods. Nothing collects under it.
    std::mutex binding_mutex;

    /// Its holders are running, and reach no safepoint.
    std::mutex reload_waits_mutex;
    std::vector<const plugins::reload_wait*> reload_waits;
};

inline vm_state& state_of(const runtime& vm) { return static_cast<vm_state&>(*vm.embedded); }

}  // namespace vmkit::embed
