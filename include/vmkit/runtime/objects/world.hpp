#pragma once

#include <atomic>
#include <cstdint>

#include <vmkit/runtime/events/collection_history.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/event.hpp>

namespace vmkit {

/// The `heap_host` of a real VM: it knows every root, and does what must surround a collection.
class world final : public heap_host {
public:
    explicit world(runtime& owner) : is_verbose{owner.settings.log_gc}, vm_{owner} {}

    void stop_the_world(mutator& self, function_ref<void()> collection) override;
    void without_pins(mutator& self, function_ref<void()> action) override;
    bool has_pins() const override;
    void note_collection(const collection_record& finished) override;
    void for_each_mutator(function_ref<void(mutator&)> visit) override;

    void visit_roots(root_scope scope, address_range young, root_visitor visit) override;
    bool visit_reached_metadata(survivor_lookup survivor, root_visitor visit) override;
    void note_reached_owner(const object_shape& shape) override;
    void note_live_holder(const object* holder) override;
    void unload_unreached_metadata() override;
    void revive_for_destructors(const trace_in_progress& trace) override;
    void sweep_weak_roots(root_scope scope, address_range young, survivor_lookup survivor) override;

    reference_fields reference_layout() const override;
    std::int64_t soft_reference_clock() const override { return soft_clock_; }
    root_cell& pending_references() override { return pending_; }

    std::string name_of(const object_shape& shape) const override;

    // For running threads. Only one may take or await the cleared references.

    bool has_pending_references();
    object* take_pending_references();
    void await_pending_references(thread& self);

    collection_history history;
    /// -Xlog:gc, which management can change.
    std::atomic<bool> is_verbose;

private:
    runtime& vm_;
    memory_usage metaspace_before_;
    std::int64_t soft_clock_ = 0;
    root_cell pending_ = nullptr;
    event references_cleared_;
};

inline world& world_of(const runtime& vm) { return static_cast<world&>(*vm.host); }

}  // namespace vmkit
