// A VM whose write barrier was removed, for -XX:+VerifyHeap to catch.

#include <vmkit/gc/generational.hpp>
#include <vmkit/vm.hpp>

namespace {

struct no_barrier : vmkit::gc::card_table {
    using card_table::card_table;

    template <vmkit::word_machine Machine, class Word>
    static void after_store(Machine&, Word, Word) {}
};

}  // namespace

VMKIT_EXPORT_JVM(vmkit::vm<vmkit::gc::generational<vmkit::gc::mark_compact, no_barrier>, vmkit::jit::none>)
