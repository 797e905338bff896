#pragma once

#include <deque>
#include <initializer_list>
#include <memory_resource>
#include <mutex>
#include <vector>

#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/mapping.hpp>
#include <vmkit/testing/synthetic_safepoint.hpp>

namespace vmkit::testing {

/// A `heap_host` with no VM behind it: its roots and classes are whatever a test puts there. One thread may play all
/// the mutators; several take part in `safepoint`.
class synthetic_host final : public heap_host {
public:
    /// Stands for a class loader: it lives while `loader` or an instance of one of its shapes does.
    struct owner {
        std::atomic<bool>* reached = nullptr;
        root_cell loader = nullptr;
        /// What its classes keep alive.
        root_cell held = nullptr;
        bool is_traced = false;
        bool is_unloaded = false;
    };

    synthetic_safepoint safepoint;
    std::vector<mutator*> mutators;
    std::deque<root_cell> roots;
    std::deque<root_cell> weak_roots;
    std::deque<owner> owners;
    root_cell pending = nullptr;
    reference_fields fields;
    std::int64_t clock = 0;
    bool is_pinning = false;

    owner& add_owner() { return owners.emplace_back(owner{.reached = allocator_.new_object<std::atomic<bool>>()}); }

    /// A copy of `shape` with those runs, in the low window as all metadata is, and aligned for any layout.
    object_shape& add_shape(const object_shape& shape, std::initializer_list<reference_run> runs = {}) {
        void* const memory = allocator_.allocate_bytes(sizeof(object_shape), 1U << status::payload_shift);
        object_shape& added = *::new (memory) object_shape{shape};
        reference_run* const stored = allocator_.allocate_object<reference_run>(runs.size() + 1);
        std::copy(runs.begin(), runs.end(), stored);
        added.runs = stored;
        added.run_count = static_cast<std::uint16_t>(runs.size());
        return added;
    }

    void stop_the_world(mutator&, function_ref<void()> collection) override { safepoint.stop_others(collection); }

    bool has_pins() const override { return is_pinning; }

    void for_each_mutator(function_ref<void(mutator&)> visit) override {
        for (mutator* each : mutators) visit(*each);
    }

    void visit_roots(root_scope scope, address_range, root_visitor visit) override {
        for (root_cell& root : roots) visit_if_set(root, visit);
        visit_if_set(pending, visit);
        for (owner& each : owners) {
            if (scope != root_scope::unloading) {
                visit_owner(each, visit);
            } else {
                each.is_traced = false;
            }
        }
    }

    bool visit_reached_metadata(survivor_lookup survivor, root_visitor visit) override {
        bool found = false;
        for (owner& each : owners) {
            if (each.is_traced || each.is_unloaded) continue;
            if (!*each.reached && (each.loader == nullptr || survivor(each.loader) == nullptr)) continue;
            visit_owner(each, visit);
            each.is_traced = found = true;
        }
        return found;
    }

    void unload_unreached_metadata() override {
        for (owner& each : owners) {
            if (!each.is_traced) each = {.reached = each.reached, .is_unloaded = true};
            *each.reached = false;
        }
    }

    void sweep_weak_roots(root_scope, address_range, survivor_lookup survivor) override {
        for (root_cell& root : weak_roots) {
            if (root != nullptr) root = survivor(root);
        }
    }

    reference_fields reference_layout() const override { return fields; }
    std::int64_t soft_reference_clock() const override { return clock; }
    root_cell& pending_references() override { return pending; }
    std::string name_of(const object_shape& shape) const override {
        return shape.is_array() ? "array" : formatted("instance of {} bytes", shape.instance_size);
    }

private:
    static void visit_if_set(root_cell& root, root_visitor visit) {
        if (root != nullptr) visit(root);
    }
    static void visit_owner(owner& visited, root_visitor visit) {
        visit_if_set(visited.loader, visit);
        visit_if_set(visited.held, visit);
    }

    mapping metadata_{mebibyte, MAP_32BIT};
    std::pmr::monotonic_buffer_resource arena_{pointer_at<void>(metadata_.range().begin), metadata_.range().size(),
                                               std::pmr::null_memory_resource()};
    std::pmr::polymorphic_allocator<> allocator_{&arena_};
};

}  // namespace vmkit::testing
