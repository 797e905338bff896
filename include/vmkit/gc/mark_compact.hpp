#pragma once

#include <vmkit/gc/concept.hpp>
#include <vmkit/gc/mark_compact/compacting_space.hpp>
#include <vmkit/heap/tenured_heap.hpp>

namespace vmkit::gc {

/// Marks what lives and slides it together, in its order. It needs no reserve, so it runs in the smallest heap.
struct mark_compact {
    using axis = gc::axis;
    static std::string name() { return "gc::mark_compact"; }
    static constexpr heap::header_needs needs{};

    template <class Layout>
    using space = compacting_space<Layout>;
    template <class Layout>
    using collector = heap::whole_heap_collector<Layout, space<Layout>>;
};
static_assert(policy<mark_compact>);

}  // namespace vmkit::gc
