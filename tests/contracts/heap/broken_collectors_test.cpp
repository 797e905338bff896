// For each law of `gc::collector`, a collector that breaks it, and that the contract must catch.

#include <chrono>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/gc/mark_compact.hpp>
#include <vmkit/testing/gc_contract.hpp>

using namespace vmkit;

namespace {

enum class flaw {
    none,
    // In the fast paths.
    leaks_word_from_if,
    reads_changing_state,
    records_other_allocation,
    shares_a_buffer,
    // In allocation.
    never_grants,
    grants_dirty_memory,
    gives_up_early,
    overstates_use,
    // In collection.
    disowns_objects,
    calls_all_immovable,
    changes_contents,
    changes_status_word,
    clears_live_weak_roots,
    keeps_weak_roots,
    keeps_referents,
    clears_fresh_soft_references,
    keeps_stale_soft_references,
    keeps_loaders,
};

/// A variable, since compiling the contract for a type takes far longer than running it.
flaw chosen = flaw::none;

struct flawed : gc::mark_compact {
    template <class Layout>
    class collector : public gc::mark_compact::collector<Layout> {
        using sound = gc::mark_compact::collector<Layout>;

    public:
        using sound::sound;

        template <word_machine Machine, class Word = typename Machine::word>
        bool try_allocate(Machine& m, Word size, Word& result) const {
            if (chosen == flaw::records_other_allocation && !std::is_integral_v<Word>) size = size + 8;
            if (chosen != flaw::shares_a_buffer) return sound::try_allocate(m, size, result);
            result = m.load64(m.constant(address_of(&shared_.begin)));
            if (!m.check(result + size <= m.load64(m.constant(address_of(&shared_.end))))) return false;
            m.store64(m.constant(address_of(&shared_.begin)), result + size);
            return true;
        }

        template <word_machine Machine, class Word = typename Machine::word>
        void after_store(Machine& m, Word /*holder*/, Word slot, Word target) const {
            constexpr std::size_t spare = heap::buffers::first_free_word;
            if (chosen == flaw::reads_changing_state) m.set_heap_word(spare, m.constant(collections_));
            if (chosen == flaw::leaks_word_from_if) {
                m.if_(target != 0, [&] { slot = slot + 8; });
                m.set_heap_word(spare, slot);
            }
        }

        heap::grant allocate(mutator& self, std::size_t size) {
            if (chosen == flaw::never_grants) return {};
            if (chosen == flaw::gives_up_early && is_small() && used() > mebibyte) return {};
            if (chosen == flaw::shares_a_buffer && size < heap::buffers::largest) return share_buffer(self, size);
            heap::grant granted = sound::allocate(self, size);
            if (chosen == flaw::grants_dirty_memory && granted) {
                std::memset(pointer_at<void>(granted.memory.begin), 0, granted.memory.size());
                pointer_at<object>(granted.memory.begin)->status_word = 1;
                granted.is_zeroed = true;
            }
            return granted;
        }

        void collect(heap::cycle& cycle) {
            auto& host = static_cast<testing::synthetic_host&>(cycle.host);
            if (chosen == flaw::clears_fresh_soft_references) cycle.soft_lifetime = std::chrono::seconds{-1};
            if (chosen == flaw::keeps_stale_soft_references) cycle.soft_lifetime = std::chrono::years{1};

            const std::size_t root_count = host.roots.size();
            for (object* each : wrongly_kept(host)) host.roots.push_back(each);
            sound::collect(cycle);
            host.roots.resize(root_count);

            damage(host);
            shared_ = {};
            ++collections_;
        }

        bool contains(address where) const { return chosen != flaw::disowns_objects && sound::contains(where); }
        bool is_immovable(address instance) const {
            return chosen == flaw::calls_all_immovable || sound::is_immovable(instance);
        }
        std::vector<heap::pool> pools() const {
            std::vector<heap::pool> all = sound::pools();
            if (chosen == flaw::overstates_use) all.front().used += mebibyte;
            return all;
        }

    private:
        std::size_t used() const { return sound::pools().front().used; }
        bool is_small() const { return used() + sound::room() < 8 * mebibyte; }

        heap::grant share_buffer(mutator& self, std::size_t size) {
            const address_range taken = sound::allocate(self, heap::buffers::largest).memory;
            if (taken.size() == 0) return {};
            std::memset(pointer_at<void>(taken.begin), 0, taken.size());
            shared_ = {taken.begin + size, taken.end};
            return {{taken.begin, shared_.begin}, true};
        }

        static std::vector<object*> wrongly_kept(const testing::synthetic_host& host) {
            std::vector<object*> kept;
            if (chosen == flaw::keeps_weak_roots) kept.assign(host.weak_roots.begin(), host.weak_roots.end());
            for (const object* each : host.roots) {
                if (chosen == flaw::keeps_referents && each != nullptr &&
                    Layout::format.shape_of(each).is_reference()) {
                    kept.push_back(heap::load_slot<Layout>(address_of(each) + host.fields.referent));
                }
            }
            for (const testing::synthetic_host::owner& each : host.owners) {
                if (chosen == flaw::keeps_loaders) kept.push_back(each.loader);
            }
            return kept;
        }

        static void damage(testing::synthetic_host& host) {
            for (object* each : host.roots) {
                if (each == nullptr) continue;
                if (chosen == flaw::changes_status_word) each->status_word = 0;
                if (chosen == flaw::changes_contents &&
                    Layout::format.shape_of(each).kind == shape_kind::primitive_array &&
                    Layout::format.length_of(each) != 0) {
                    each->at<std::uint8_t>(Layout::format.elements_offset) = 0;
                }
            }
            if (chosen == flaw::clears_live_weak_roots) std::ranges::fill(host.weak_roots, nullptr);
        }

        address_range shared_{};
        std::uint64_t collections_ = 0;
    };
};

std::string violations(flaw given) {
    chosen = given;
    return testing::check_gc<flawed>().text();
}

}  // namespace

TEST_CASE("the collector that is given flaws keeps the contract without them") { CHECK(violations(flaw::none) == ""); }

TEST_CASE("the contract catches a collector that breaks a law") {
    using enum flaw;
    const auto [given, law] = GENERATE(table<flaw, std::string>({
        {leaks_word_from_if, "a word made inside an `if_` is not used outside it"},
        {reads_changing_state, "a recorded store does what the direct one does"},
        {records_other_allocation, "a recorded allocation does what the direct one does"},
        {shares_a_buffer, "no two threads are given the same memory"},
        {never_grants, "allocation succeeds while little is live"},
        {grants_dirty_memory, "a new object is zeroed and aligned"},
        {gives_up_early, "the heap holds at least two fifths of its limit"},
        {overstates_use, "a full collection frees what is dead"},
        {disowns_objects, "the heap verifier finds nothing"},
        {calls_all_immovable, "an immovable object does not move"},
        {changes_contents, "a reachable object keeps its class, size and contents"},
        {changes_status_word, "an object keeps its status word"},
        {clears_live_weak_roots, "a load of a weak root gives an object where the roots have it"},
        {keeps_weak_roots, "a weak root to a dead object is cleared"},
        {keeps_referents, "a reference to a dead object is cleared and pending"},
        {keeps_referents, "a final reference becomes pending and inactive, once"},
        {clears_fresh_soft_references, "a soft reference that was read lately keeps its object"},
        {keeps_stale_soft_references, "soft references are cleared before the heap is called full"},
        {keeps_loaders, "a full collection unloads unreachable classes"},
    }));
    CHECK_THAT(violations(given), Catch::Contains(law));
}
