#pragma once

#include <utility>

#include <vmkit/heap/cycle.hpp>
#include <vmkit/heap/reference_list.hpp>
#include <vmkit/heap/slots.hpp>

namespace vmkit::heap {

/// Gives java.lang.ref its meaning during one trace. `Tracer` has `visit(slot)`, `reach(root_cell&)`,
/// `survivor(object*)` and `close()`.
template <class Layout, class Tracer>
class reference_processor {
public:
    reference_processor(const cycle& current, Tracer& tracer)
        : cycle_{current}, tracer_{tracer}, fields_{current.host.reference_layout()} {}

    /// Hears once of each Reference that a scanner has set aside. Its fate waits unless its referent is known to live.
    void discover(object* reference) {
        if (!is_referent_dead(reference) || is_soft_and_in_use(reference)) return tracer_.visit(referent(reference));
        switch (Layout::format.shape_of(reference).kind) {
        case shape_kind::final_reference: return final_.push(reference);
        case shape_kind::phantom_reference: return phantom_.push(reference);
        default: return weak_.push(reference);
        }
    }

    /// The same for any live Reference, for a collector that does its own scanning.
    void consider(object* reference) {
        if (load_slot<Layout>(referent(reference)) == nullptr) return;
        was_judged<Layout>(reference, fields_) ? tracer_.visit(referent(reference)) : discover(reference);
    }

    /// Runs once all that is strongly reachable has been traced.
    void process() {
        clear_dead(weak_);
        while (!final_.empty()) revive_finalizable();
        revive_for_host();
        while (!final_.empty()) revive_finalizable();
        clear_dead(weak_);  // Those that only revived objects reach.
        clear_dead(phantom_);
    }

private:
    void revive_for_host() {
        const auto survivor = [this](object* asked) { return tracer_.survivor(asked); };
        const auto reach = [this](root_cell& root) { tracer_.reach(root); };
        const auto close = [this] { tracer_.close(); };
        cycle_.host.revive_for_destructors({survivor, reach, close});
    }

    address referent(const object* reference) const { return address_of(reference) + fields_.referent; }
    address next(const object* reference) const { return address_of(reference) + fields_.next; }
    bool is_referent_dead(const object* reference) const {
        return tracer_.survivor(load_slot<Layout>(referent(reference))) == nullptr;
    }

    bool is_soft_and_in_use(const object* reference) const {
        if (Layout::format.shape_of(reference).kind != shape_kind::soft_reference || cycle_.soft_lifetime.count() < 0)
            return false;
        const std::int64_t last_read = reference->at<std::int64_t>(fields_.soft_timestamp);
        return cycle_.host.soft_reference_clock() - last_read <= cycle_.soft_lifetime.count();
    }

    void clear_dead(reference_list<Layout>& references) {
        while (!references.empty()) {
            object* const reference = references.pop();
            if (is_referent_dead(reference)) {
                store_slot<Layout>(referent(reference), nullptr);
                make_pending(reference);
            } else {
                tracer_.visit(referent(reference));
            }
        }
    }

    /// Judges all before it revives any, so that finalizable objects that reach each other are finalized together.
    void revive_finalizable() {
        reference_list<Layout> dead{fields_.discovered};
        while (!final_.empty()) {
            object* const reference = final_.pop();
            if (is_referent_dead(reference)) {
                dead.push(reference);
            } else {
                tracer_.visit(referent(reference));
            }
        }
        while (!dead.empty()) {
            object* const reference = dead.pop();
            link(next(reference), reference);
            make_pending(reference);
            tracer_.visit(referent(reference));
        }
        tracer_.close();
    }

    void make_pending(object* reference) {
        link(address_of(reference) + fields_.discovered, std::exchange(cycle_.host.pending_references(), reference));
    }

    /// The visit lets a generational collector remember the slot.
    void link(address slot, object* survivor) {
        store_slot<Layout>(slot, survivor);
        tracer_.visit(slot);
    }

    const cycle& cycle_;
    Tracer& tracer_;
    reference_fields fields_;
    /// With the soft references that were not read lately.
    reference_list<Layout> weak_{fields_.discovered};
    reference_list<Layout> final_{fields_.discovered};
    reference_list<Layout> phantom_{fields_.discovered};
};

}  // namespace vmkit::heap
