#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/testing/gc/recorded_paths.hpp>
#include <vmkit/testing/report.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

namespace vmkit::testing {

/// Makes old objects the only holders of young ones, by each kind of store, and lets young collections run.
/// A weak root to each young object tells at once if a collection took it for dead, though its memory is intact.
template <class Layout, class Gc>
class barrier_laws {
public:
    barrier_laws(report& laws, const options& settings) : laws_{laws}, vm_{settings} {}

    /// Each young object must survive `collections`, while it ages and is promoted.
    void run(int collections) {
        constexpr std::size_t large_length = 100'000;
        add_place(vm_.make_node(), vm_.field(1));
        add_place(vm_.make_mirror(3), vm_.static_field(2));
        add_place(vm_.make_array(vm_.references, 1000), vm_.element(999));
        add_place(vm_.make_array(vm_.references, large_length), vm_.element(large_length / 2));
        if (!laws_.empty()) return;

        direct_words m{vm_.self};
        check("a store", collections, [&](const place& to) { vm_.store(to.holder, to.offset, to.watched); });
        check("a recorded store", collections,
              [&](const place& to) { paths_.store(m, to.holder, to.offset, to.watched); });
        check("a compare-and-exchange", collections, [&](const place& to) {
            vm_.heap.compare_exchange_reference(vm_.self, to.holder, to.offset, nullptr, to.watched);
        });
        check("a copy", collections, [&](const place& to) {
            vm_.store(source_, vm_.field(0), to.watched);
            vm_.heap.copy_references(vm_.self, source_, vm_.field(0), to.holder, to.offset, 1);
            vm_.store(source_, vm_.field(0), nullptr);
        });
    }

private:
    struct place {
        root_cell& holder;
        std::size_t offset;
        root_cell& watched;
    };

    void add_place(object* holder, std::size_t offset) {
        laws_.expect(holder != nullptr, "allocation succeeds while little is live");
        places_.push_back({vm_.root(holder), offset, vm_.host.weak_roots.emplace_back()});
        // So that no card stands for two places.
        vm_.root(vm_.make_array(vm_.bytes, 2 * kibibyte));
    }

    void check(std::string_view kind, int collections, auto store) {
        const std::string law = formatted("a young object lives on after {} puts it in an old one", kind);
        for (const std::size_t size : {std::size_t{8}, 300 * kibibyte}) {
            if (!laws_.empty()) return;
            for (const place& each : places_) {
                vm_.store(each.holder, each.offset, nullptr);
                each.watched = nullptr;
            }
            vm_.collect();
            for (const place& each : places_) {
                object* const young = vm_.make_array(vm_.bytes, size);
                if (!laws_.expect(all_are_held(), law)) return;
                each.watched = young;
                store(each);
            }
            for (int count = 0; count < collections; ++count) {
                provoke_one_collection();
                if (!laws_.expect(all_are_held(), law)) return;
            }
        }
    }

    /// A second one could follow a pointer that the first has left dangling.
    void provoke_one_collection() {
        const std::uint64_t before = vm_.collection_count();
        while (vm_.collection_count() == before) vm_.make_array(vm_.bytes, 8 * kibibyte);
    }

    bool all_are_held() const {
        return std::ranges::all_of(places_, [this](const place& each) {
            return vm_.load(each.holder, each.offset) == vm_.peek(each.watched);
        });
    }

    report& laws_;
    synthetic_heap<Layout, Gc> vm_;
    recorded_paths<Layout, Gc> paths_{laws_, vm_.heap};
    root_cell& source_ = vm_.root(vm_.make_node());
    std::vector<place> places_;
};

}  // namespace vmkit::testing
