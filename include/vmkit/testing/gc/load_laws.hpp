#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include <vmkit/testing/gc/recorded_paths.hpp>
#include <vmkit/testing/report.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

namespace vmkit::testing {

/// Loads references in each way that a VM can, just after a pause, when an incremental collector has most left to do.
/// Every collector takes this test, since the one that lacks a barrier does not say so.
template <class Layout, class Gc>
class load_laws {
public:
    load_laws(report& laws, const options& settings) : laws_{laws}, vm_{settings} {}

    /// A cycle may take several pauses, so the loads come after the given number of them.
    void run(int collections) {
        for (std::size_t index = 0; index < sample_count && laws_.empty(); ++index) add_sample(index);
        for (int count = 0; count < collections && laws_.empty(); ++count) provoke_one_collection();
        for (sample& each : samples_) {
            if (laws_.empty()) check_load(each);
        }
        // Each check comes before the next collection, which a stale pointer could crash.
        for (int count = 0; count < 2 && laws_.empty(); ++count) {
            provoke_one_collection();
            for (const sample& each : samples_) {
                if (laws_.empty()) check_survival(each);
            }
        }
    }

private:
    enum class way : std::uint8_t {
        load,
        recorded_load,
        unsafe_load,
        exchange,
        copy,
        referent,
        recorded_referent,
        unsafe_referent,
        weak_root,
    };
    static constexpr std::array<std::string_view, 9> names{
        "a load",
        "a recorded load",
        "a load by Unsafe",
        "a compare-and-exchange",
        "a copy",
        "a load of a referent",
        "a recorded load of a referent",
        "a load of a referent by Unsafe",
        "a load of a weak root",
    };
    /// More than a collector scans for the allocation that follows its pause.
    static constexpr std::size_t sample_count = 2000;

    struct sample {
        way how;
        root_cell& holder;
        /// For every other sample, a root that has held the target all along. The rest test that a load keeps it alive.
        root_cell& known;
        root_cell& watched;
        root_cell& loaded;
    };

    static bool is_weak(way how) { return how >= way::referent; }
    static std::string_view name_of(way how) { return names[static_cast<std::size_t>(how)]; }

    void add_sample(std::size_t index) {
        const auto how = static_cast<way>(index / 2 % names.size());
        root_cell& holder = vm_.root(vm_.make(is_weak(how) ? weak_shape_ : vm_.node));
        object* const target = vm_.make_node();
        if (!laws_.expect(holder != nullptr && target != nullptr, "allocation succeeds while little is live")) return;
        if (how != way::weak_root) vm_.store(holder, offset, target);
        samples_.push_back({how, holder, vm_.root(index % 2 == 0 ? target : nullptr),
                            vm_.host.weak_roots.emplace_back(target), vm_.root()});
    }

    void check_load(sample& from) {
        if (from.known != nullptr) {
            const object* const peeked =
                from.how == way::weak_root ? vm_.peek(from.watched) : vm_.heap.peek_reference(from.holder, offset);
            // A barrier that is missing would fail this too, and is the likelier cause.
            const bool is_right = load(from) == from.known;
            if (!laws_.expect(is_right, formatted("{} gives an object where the roots have it", name_of(from.how))))
                return;
            laws_.expect(peeked == from.known, "`peek` gives an object where the roots have it");
            return;
        }
        from.loaded = load(from);
        laws_.expect(from.loaded != nullptr || is_weak(from.how),
                     formatted("{} gives what was stored", name_of(from.how)));
        if (!is_weak(from.how)) vm_.store(from.holder, offset, nullptr);
    }

    void check_survival(const sample& of) {
        if (of.loaded == nullptr || vm_.peek(of.watched) == of.loaded) return;
        laws_.expect(false, formatted("an object lives on after {} gives it to the program", name_of(of.how)));
    }

    object* load(const sample& from) {
        direct_words m{vm_.self};
        switch (from.how) {
        case way::load:
        case way::referent: return vm_.load(from.holder, offset);
        case way::recorded_load: return paths_.load(m, from.holder, offset);
        case way::recorded_referent: return paths_.load_referent(m, from.holder, offset);
        case way::unsafe_load:
        case way::unsafe_referent: return paths_.load_any(m, from.holder, offset);
        case way::weak_root: return vm_.heap.load_weak_root(vm_.self, from.watched);
        case way::exchange:
            return vm_.heap.compare_exchange_reference(vm_.self, from.holder, offset, from.known, nullptr);
        default: return copy_out(from.holder);
        }
    }

    /// Reads the copy with no barrier, as a collector that has already scanned its holder leaves it.
    object* copy_out(object* holder) {
        vm_.heap.copy_references(vm_.self, holder, offset, holder, vm_.field(1), 1);
        object* const copied = heap::load_slot<Layout>(address_of(holder) + vm_.field(1));
        vm_.store(holder, vm_.field(1), nullptr);
        return copied;
    }

    /// It stops at once, before the collector has done much of the work that it leaves for later.
    void provoke_one_collection() {
        const std::uint64_t before = vm_.collection_count();
        while (vm_.collection_count() == before) vm_.make_array(vm_.bytes, 4 * kibibyte);
    }

    /// A node's first field, and a Reference's referent.
    static constexpr std::size_t offset = synthetic_heap<Layout, Gc>::field(0);

    report& laws_;
    synthetic_heap<Layout, Gc> vm_;
    recorded_paths<Layout, Gc> paths_{laws_, vm_.heap};
    const object_shape& weak_shape_ = vm_.reference_shape(shape_kind::weak_reference);
    std::vector<sample> samples_;
};

}  // namespace vmkit::testing
