// expect: a barrier's `before_store` is public, and takes (machine, slot, target)

#include <vmkit/gc/generational.hpp>
#include <vmkit/layout/compact.hpp>

struct cards : vmkit::gc::card_table {
    using card_table::card_table;
    static void before_store(auto& /*m*/, auto /*holder*/, auto /*slot*/, auto /*target*/) {}
};

static_assert(sizeof(vmkit::gc::generational<vmkit::gc::mark_compact, cards>::collector<vmkit::layout::compact>) != 0);
