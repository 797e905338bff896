// expect: nothing calls the fast paths of a gc policy

#include <vmkit/gc/semispace.hpp>
#include <vmkit/heap/managed_heap.hpp>
#include <vmkit/layout/compact.hpp>

struct with_barrier : vmkit::gc::semispace {
    static void after_store(auto& /*m*/, auto /*holder*/, auto /*slot*/, auto /*target*/) {}
};

static_assert(sizeof(vmkit::heap::managed_heap<vmkit::layout::compact, with_barrier>) != 0);
