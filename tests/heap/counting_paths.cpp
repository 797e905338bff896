// A VM whose fast paths count in C++ variables, which compiled code must do too.

#include <atomic>
#include <cstdio>

#include <vmkit/vm.hpp>

namespace {

using namespace vmkit;

std::atomic<long> loads;
std::atomic<long> overwrites;
std::atomic<long> stores;
std::atomic<long> allocations;

struct counting_layout : layout::compact {
    static auto decode(auto stored) {
        ++loads;
        return compact::decode(stored);
    }
};

struct counting_cards : gc::card_table {
    using card_table::card_table;

    static void before_store(auto& /*m*/, auto /*slot*/, auto /*target*/) { ++overwrites; }

    static void after_store(auto& m, auto slot, auto target) {
        ++stores;
        card_table::after_store(m, slot, target);
    }
};

using with_counting_cards = gc::generational<gc::mark_compact, counting_cards>;

struct counting_gc : with_counting_cards {
    template <class Layout>
    struct collector : with_counting_cards::collector<Layout> {
        using with_counting_cards::collector<Layout>::collector;

        static bool try_allocate(auto& m, auto size, auto& result) {
            ++allocations;
            return heap::buffers::try_allocate(m, size, result);
        }
    };
};

struct teller {
    static void on_vm_end(const observe::vm_end&) {
        constexpr long million = 1'000'000;
        std::printf("millions: %ld loads, %ld overwrites, %ld stores, %ld allocations\n", loads / million,
                    overwrites / million, stores / million, allocations / million);
    }
};

}  // namespace

VMKIT_EXPORT_JVM(vmkit::vm<counting_layout, counting_gc, teller>)
