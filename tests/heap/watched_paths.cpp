// A VM on Baker's collector that counts, through its machine, the allocations of each site and the weak loads.

#include <array>
#include <cstdio>

#include <vmkit/code/path_counter.hpp>
#include <vmkit/vm.hpp>

#include "../../examples/papers/baker.hpp"

namespace {

using namespace vmkit;

struct site_tally {
    std::uint64_t count;
    const object_shape* shape;
};

std::array<site_tally, allocation_sites::limit> site_tallies;
const allocation_sites* tallied_sites = nullptr;
path_counter weak_loads;

struct watched_baker : papers::baker {
    template <class Layout>
    struct collector : papers::baker::collector<Layout> {
        explicit collector(heap::context& context) : papers::baker::collector<Layout>{context} {
            tallied_sites = &context.sites;
        }

        static void after_allocate(auto& m, auto /*fresh*/, auto origin) {
            const auto tally = (origin.site << 4) + address_of(&site_tallies);
            m.fetch_add64(tally, m.constant(1));
            m.store64(tally + offsetof(site_tally, shape), origin.shape);
        }

        static auto after_weak_load(auto& m, auto slot, auto target) {
            weak_loads.increment(m);
            return papers::baker::collector<Layout>::after_load(m, slot, target);
        }
    };
};

struct tally_printer {
    static void on_vm_end(const observe::vm_end&) {
        bool is_its_program = false;
        for (allocation_site site = 1; site < tallied_sites->end(); ++site) {
            const auto [method, line] = tallied_sites->location_of(site);
            const bool is_own = method.starts_with("Origins::");
            is_its_program |= is_own;
            if (!is_own && !(is_its_program && method == "java.lang.Long::valueOf")) continue;
            const auto [count, shape] = site_tallies[site];
            const std::string place = is_own ? formatted("line {}", line) : method;
            std::puts(formatted("{}: {} {}", place, count, shape->is_array() ? "arrays" : "instances").c_str());
        }
        if (is_its_program) std::puts(formatted("{} million weak loads", weak_loads.total() / 1'000'000).c_str());
    }
};

}  // namespace

VMKIT_EXPORT_JVM(vmkit::vm<watched_baker, tally_printer>)
