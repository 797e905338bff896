// Barriers that lose stores, and that the contract must catch although they tell the heap verifier that all is well.

#include <algorithm>
#include <atomic>
#include <string>
#include <type_traits>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/gc/generational.hpp>
#include <vmkit/testing/gc_contract.hpp>

using namespace vmkit;

namespace {

enum class flaw { none, no_barrier, only_when_interpreted, no_large_targets, no_copies, forgets_survivors, racy_log };

flaw chosen = flaw::none;

/// Logs every store into the old generation.
class flawed_log {
public:
    static std::string name() { return "flawed_log"; }

    explicit flawed_log(const gc::generations& heap) : young_{heap.young.begin}, storage_{64 * mebibyte} {}

    static void attach(mutator&) {}

    template <word_machine Machine, class Word = typename Machine::word>
    void after_store(Machine& m, Word slot, Word target) {
        if (chosen == flaw::no_barrier || (chosen == flaw::only_when_interpreted && !std::is_integral_v<Word>)) return;
        m.if_(slot < young_, [&] {
            if (chosen == flaw::racy_log) {
                const Word end = m.load64(m.constant(address_of(&end_)));
                m.store64(end, slot);
                m.store64(m.constant(address_of(&end_)), end + sizeof(address));
            } else {
                m.if_(target >= (chosen == flaw::no_large_targets ? young_ : 1),
                      [&] { m.call(&log_slot, m.constant(address_of(this)), slot); });
            }
        });
    }

    void after_copy(address_range slots) {
        if (chosen == flaw::no_copies) return;
        for (address slot = slots.begin; slot < slots.end; slot += sizeof(std::uint32_t)) append(slot);
    }

    void remember(address slot) {
        if (chosen != flaw::forgets_survivors) append(slot);
    }
    static bool remembers(address) { return true; }

    void drain(const gc::old_extents&, auto visit) {
        std::vector<address> slots(pointer_at<address>(storage_.range().begin), pointer_at<address>(end_));
        end_ = storage_.range().begin;
        std::ranges::sort(slots);
        slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
        for (const address slot : slots) visit(slot);
    }

private:
    static void log_slot(mutator&, address log, address slot) noexcept { pointer_at<flawed_log>(log)->append(slot); }
    void append(address slot) { *pointer_at<address>(std::atomic_ref{end_}.fetch_add(sizeof(address))) = slot; }

    address young_;
    mapping storage_;
    address end_ = storage_.range().begin;
};

std::string violations(flaw given) {
    chosen = given;
    return testing::check_gc<gc::generational<gc::mark_compact, flawed_log>>().text();
}

}  // namespace

TEST_CASE("the barrier that is given flaws keeps the contract without them") { CHECK(violations(flaw::none) == ""); }

TEST_CASE("the contract catches a barrier that loses stores") {
    const auto lost_after = [](const char* kind) {
        return formatted("a young object lives on after {} puts it in an old one\n", kind);
    };
    CHECK(violations(flaw::no_barrier) == lost_after("a store"));
    CHECK(violations(flaw::no_large_targets) == lost_after("a store"));
    CHECK(violations(flaw::forgets_survivors) == lost_after("a store"));
    CHECK(violations(flaw::only_when_interpreted) == lost_after("a recorded store"));
    CHECK(violations(flaw::no_copies) == lost_after("a copy"));
    CHECK(violations(flaw::racy_log) == "what several threads store at once is kept\n");
}
