#pragma once

#include <vmkit/testing/report.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

namespace vmkit::testing {

/// What a collector owes to java.lang.ref, to weak roots and to class unloading.
template <class Layout, class Gc>
class reference_laws {
public:
    reference_laws(report& laws, const options& settings) : laws_{laws}, vm_{settings} {}

    void run() {
        check_weak();
        check_soft();
        check_final();
        check_unloading();
        laws_.expect(!vm_.heap.find_fault(), "the heap is sound after references were processed");
    }

private:
    root_cell& refer(shape_kind kind, root_cell& target) {
        root_cell& reference = vm_.root(vm_.make(vm_.reference_shape(kind)));
        vm_.store(reference, vm_.host.fields.referent, target);
        return reference;
    }
    object* referent(const object* reference) const { return vm_.load(reference, vm_.host.fields.referent); }

    int times_pending(const object* reference) const {
        int count = 0;
        for (object* each = vm_.host.pending; each != nullptr; each = vm_.load(each, vm_.host.fields.discovered)) {
            count += each == reference ? 1 : 0;
        }
        return count;
    }
    bool is_cleared(const object* reference) const {
        return referent(reference) == nullptr && times_pending(reference) == 1;
    }

    void check_weak() {
        root_cell& kept = vm_.root(vm_.make_node(1));
        root_cell& dropped = vm_.root(vm_.make_node(2));
        root_cell& dropped_large = vm_.root(vm_.make_array(vm_.bytes, 300 * kibibyte));
        const root_cell& to_kept = refer(shape_kind::weak_reference, kept);
        const root_cell& to_dropped = refer(shape_kind::weak_reference, dropped);
        const root_cell& to_large = refer(shape_kind::phantom_reference, dropped_large);
        const root_cell& root_to_kept = vm_.host.weak_roots.emplace_back(kept);
        const root_cell& root_to_dropped = vm_.host.weak_roots.emplace_back(dropped);
        dropped = dropped_large = nullptr;

        vm_.provoke_collection();
        laws_.expect(referent(to_kept) == kept && vm_.peek(root_to_kept) == kept,
                     "a weak reference follows a live object");
        vm_.collect();
        laws_.expect(referent(to_kept) == kept && times_pending(to_kept) == 0,
                     "a weak reference follows a live object");
        laws_.expect(is_cleared(to_dropped) && is_cleared(to_large),
                     "a reference to a dead object is cleared and pending");
        laws_.expect(root_to_dropped == nullptr, "a weak root to a dead object is cleared");

        kept = nullptr;
        vm_.collect();
        laws_.expect(is_cleared(to_kept) && root_to_kept == nullptr, "a reference to a dead old object is cleared");
    }

    void check_soft() {
        root_cell& target = vm_.root(vm_.make_node(3));
        const root_cell& recent = refer(shape_kind::soft_reference, target);
        const root_cell& weak = refer(shape_kind::weak_reference, target);
        target = vm_.make_node(4);
        const root_cell& stale = refer(shape_kind::soft_reference, target);
        target = nullptr;

        vm_.host.clock = vm_.number_of(recent) = 1'000'000'000;
        vm_.collect();
        laws_.expect(referent(recent) != nullptr && referent(weak) == referent(recent),
                     "a soft reference that was read lately keeps its object");
        laws_.expect(is_cleared(stale), "a soft reference that was not read for long is cleared");
        vm_.collect(collection_cause::last_resort);
        laws_.expect(is_cleared(recent) && is_cleared(weak),
                     "soft references are cleared before the heap is called full");
    }

    void check_final() {
        root_cell& part = vm_.root(vm_.make_node(6));
        root_cell& whole = vm_.root(vm_.make_node(5));
        vm_.store(whole, vm_.field(0), part);
        root_cell& finalizer = refer(shape_kind::final_reference, whole);
        root_cell& part_finalizer = refer(shape_kind::final_reference, part);
        const root_cell& weak = refer(shape_kind::weak_reference, part);
        const root_cell& phantom = refer(shape_kind::phantom_reference, part);
        whole = part = nullptr;

        vm_.collect();
        vm_.collect();
        const object* const revived = referent(finalizer);
        laws_.expect(revived != nullptr && vm_.number_of(vm_.load(revived, vm_.field(0))) == 6,
                     "a finalizable object is kept, with all that it reaches");
        laws_.expect(times_pending(finalizer) == 1 && times_pending(part_finalizer) == 1 &&
                         vm_.load(finalizer, vm_.host.fields.next) == finalizer,
                     "a final reference becomes pending and inactive, once");
        laws_.expect(is_cleared(weak), "weak references are cleared before finalization");
        laws_.expect(referent(phantom) != nullptr, "phantom references wait for finalization");

        for (object* done : {finalizer, part_finalizer}) vm_.store(done, vm_.host.fields.referent, nullptr);
        vm_.collect();
        laws_.expect(is_cleared(phantom), "phantom references are cleared after finalization");
    }

    /// An instance keeps the first owner, which holds the loader of the second.
    void check_unloading() {
        root_cell& instance = vm_.root(vm_.make_node());
        root_cell& loader = vm_.root(vm_.make_node());
        object* const constant = vm_.make_node(7);
        synthetic_host::owner& first = vm_.host.add_owner();
        synthetic_host::owner& second = vm_.host.add_owner();
        Layout::format.set_shape(
            instance, vm_.host.add_shape({.instance_size = vm_.node.instance_size, .owner_reached = first.reached}));
        first.held = second.loader = std::exchange(loader, nullptr);
        second.held = constant;

        vm_.provoke_collection();
        vm_.collect();
        laws_.expect(!first.is_unloaded && !second.is_unloaded && vm_.number_of(second.held) == 7,
                     "an instance keeps its class, and a class keeps what it refers to");
        instance = nullptr;
        vm_.collect();
        laws_.expect(first.is_unloaded && second.is_unloaded, "a full collection unloads unreachable classes");
    }

    report& laws_;
    synthetic_heap<Layout, Gc> vm_;
};

}  // namespace vmkit::testing
