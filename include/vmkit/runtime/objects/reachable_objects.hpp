#pragma once

#include <bitset>
#include <unordered_map>
#include <vector>

#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/runtime/runtime.hpp>

namespace vmkit {

/// Visits the references in an object, less the referent of a java.lang.ref.Reference. Some may be null.
inline void for_each_strong_reference(thread& self, const object* holder, function_ref<void(object*)> visit) {
    const object_layout& layout = self.heap.layout();
    const object_shape& shape = shape_of(holder);
    const auto visit_run = [&](std::size_t offset, std::size_t count) {
        for (std::size_t index = 0; index < count; ++index) {
            visit(load_reference(self, holder, offset + index * layout.reference_size));
        }
    };
    for (const reference_run& run : shape.reference_runs()) visit_run(run.offset, run.count);
    if (shape.kind == shape_kind::reference_array) visit_run(layout.elements_offset, layout.length_of(holder));
    if (shape.kind == shape_kind::mirror) {
        const auto& extent = holder->at<mirror_extent>(shape.instance_size);
        visit_run(shape.instance_size + sizeof(extent), extent.reference_count);
    }
}

/// Visits each strongly reachable object once, whatever the collector, for tools that inspect the heap. The world is
/// stopped, and `visit` does not collect. It takes a bit for every 8 bytes of heap.
inline void for_each_reachable_object(thread& self, function_ref<void(object*)> visit) {
    constexpr std::size_t region_size = 256 * kibibyte;
    std::unordered_map<address, std::bitset<region_size / object_alignment>> seen;
    std::vector<object*> unvisited;
    const auto reach = [&](object* reached) {
        if (reached == nullptr) return;
        auto is_seen = seen[address_of(reached) / region_size][address_of(reached) % region_size / object_alignment];
        if (!is_seen) unvisited.push_back(reached);
        is_seen = true;
    };

    // With everything called young, no root is struck off a list that the next young collection needs.
    self.vm.host->visit_roots(root_scope::everything, {0, ~address{0}}, reach);
    while (!unvisited.empty()) {
        object* const next = unvisited.back();
        unvisited.pop_back();
        visit(next);
        for_each_strong_reference(self, next, reach);
    }
}

}  // namespace vmkit
