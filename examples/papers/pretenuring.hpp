#pragma once

#include <algorithm>
#include <vector>

#include <vmkit/compose/bundle.hpp>
#include <vmkit/gc/generational.hpp>
#include <vmkit/layout/wide.hpp>
#include <vmkit/support/mapping.hpp>

namespace papers {

/// Dynamic pretenuring. Each object has its allocation site in a word of its header. When most of a site's objects
/// live long enough to be promoted, its next ones are allocated in the old generation, and are never copied there.
struct pretenuring_gc : vmkit::gc::generational<> {
    static std::string name() { return "papers::pretenuring_gc"; }
    static constexpr vmkit::heap::header_needs needs{.collector_bits = generational::needs.collector_bits,
                                                     .spare_word = true};

    template <class Layout>
    class collector;
};

template <class Layout>
class pretenuring_gc::collector : public vmkit::gc::generational<>::collector<Layout> {
    using base = vmkit::gc::generational<>::collector<Layout>;
    using address = vmkit::address;

public:
    explicit collector(vmkit::heap::context& context) : base{context}, sites_{context.sites} {}

    /// A pretenured site gives up, so that `allocate` sees each of its objects.
    template <vmkit::word_machine Machine, class Word = typename Machine::word>
    bool try_allocate(Machine& m, Word size, vmkit::heap::allocation_origin<Word> origin, Word& result) const {
        const Word is_pretenured = m.load8(field_of(origin.site, offsetof(site_record, is_pretenured)));
        return m.check(is_pretenured == 0) && base::try_allocate(m, size, result);
    }

    vmkit::heap::grant allocate(vmkit::mutator& self, std::size_t size, vmkit::heap::allocation_origin<> origin) {
        return records()[origin.site].is_pretenured ? this->allocate_tenured(size) : base::allocate(self, size);
    }

    /// Racing threads may lose a count, which costs less than an atomic would.
    template <vmkit::word_machine Machine, class Word = typename Machine::word>
    void after_allocate(Machine& m, Word fresh, vmkit::heap::allocation_origin<Word> origin) const {
        m.store32(fresh + Layout::spare_word_offset, origin.site);
        const Word count = field_of(origin.site, offsetof(site_record, allocated));
        m.store64(count, m.load64(count) + 1);
    }

    void collect(vmkit::heap::cycle& cycle) {
        const address old_end = this->old_generation().space().extent().end;
        base::collect(cycle);
        if (cycle.is_whole) {
            // Programs have phases, so each full collection puts the sites on trial again.
            std::fill_n(records(), sites_.end(), site_record{});
        } else {
            count_promoted({old_end, this->old_generation().space().extent().end});
        }
    }

private:
    static constexpr std::uint32_t fewest_promoted = 256;
    static constexpr std::uint64_t least_percent_promoted = 80;
    static constexpr unsigned record_shift = 4;

    struct site_record {
        std::uint64_t allocated = 0;
        std::uint32_t promoted = 0;
        bool is_pretenured = false;
    };
    static_assert(sizeof(site_record) == 1 << record_shift);

    site_record* records() const { return vmkit::pointer_at<site_record>(table_.range().begin); }

    /// The site is a constant in compiled code, and so this address is too.
    auto field_of(auto site, std::size_t offset) const {
        return (site << record_shift) + (table_.range().begin + offset);
    }

    /// The old generation compacts, so what a young collection promotes lies at its end.
    void count_promoted(vmkit::address_range promoted) {
        this->old_generation().map().starts.for_each_set(promoted, [this](address start) {
            const auto site = *vmkit::pointer_at<vmkit::allocation_site>(start + Layout::spare_word_offset);
            if (site == vmkit::no_allocation_site) return;
            site_record& record = records()[site];
            record.promoted += 1;
            record.is_pretenured |= record.promoted >= fewest_promoted &&
                                    std::uint64_t{100} * record.promoted >= least_percent_promoted * record.allocated;
        });
    }

    const vmkit::allocation_sites& sites_;
    /// It takes memory only where it is touched.
    vmkit::mapping table_{vmkit::allocation_sites::limit * sizeof(site_record)};
};

/// This layout has a spare word in each header.
using pretenuring = vmkit::bundle<vmkit::layout::wide, pretenuring_gc>;

}  // namespace papers
