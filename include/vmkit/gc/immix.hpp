#pragma once

#include <vmkit/gc/concept.hpp>
#include <vmkit/gc/immix/immix_space.hpp>
#include <vmkit/heap/tenured_heap.hpp>

namespace vmkit::gc {

/// Blackburn and McKinley's mark-region collector. One pass marks objects and the lines that they lie on, and moves
/// only those that keep a sparse block from being free. Allocation bumps a pointer through the runs of free lines.
struct immix {
    using axis = gc::axis;
    static std::string name() { return "gc::immix"; }
    static constexpr heap::header_needs needs{};

    template <class Layout>
    using space = immix_space<Layout>;
    template <class Layout>
    using collector = heap::whole_heap_collector<Layout, space<Layout>>;
};
static_assert(policy<immix>);

}  // namespace vmkit::gc
