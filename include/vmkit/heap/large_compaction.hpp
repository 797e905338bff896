#pragma once

#include <cstdint>

#include <vmkit/heap/cycle.hpp>
#include <vmkit/heap/object_map.hpp>

namespace vmkit::heap {

/// Slides the large objects together, and updates every reference to them. It follows a collection, so `map` has
/// exactly the live objects, of which the small ones lie in `space`. The cycle has no pins.
template <class Layout>
void compact_large_objects(const cycle& current, object_map<Layout>& map, address_range space) {
    large_objects& large = map.large;
    large.plan_compaction();
    const address_range extent = large.extent();
    const auto moved = [&](object* target) {
        return extent.contains(address_of(target)) ? large.destination_of(target) : target;
    };
    const auto update = [&](address slot) { store_slot<Layout>(slot, moved(load_slot<Layout>(slot))); };

    const std::uint32_t referent_offset = current.host.reference_layout().referent;
    for (const address_range holders : {space, extent}) map.for_each_slot_in(holders, referent_offset, update);
    current.update_roots(moved);
    large.compact();
}

}  // namespace vmkit::heap
