// Baker's collector, with each of its load barriers broken in turn.

#include <string>
#include <type_traits>

#include <catch2/catch.hpp>

#include <vmkit/testing/gc_contract.hpp>

#include "../../../examples/papers/baker.hpp"

using namespace vmkit;

namespace {

enum class load_flaw {
    none,
    no_strong_barrier,
    no_recorded_barrier,
    drops_the_result,
    no_weak_barrier,
    forgets_weak_roots,
    weak_barrier_only_follows,
    peeks_at_stale_addresses,
    gives_up_in_a_barrier,
};

/// A variable, since compiling the contract for a type takes far longer than running it.
load_flaw chosen_load_flaw = load_flaw::none;

struct flawed_baker : papers::baker {
    template <class Layout>
    class collector : public papers::baker::collector<Layout> {
        using sound = papers::baker::collector<Layout>;
        using enum load_flaw;

    public:
        using sound::sound;

        template <word_machine Machine, class Word = typename Machine::word>
        static Word after_load(Machine& m, Word slot, Word target) {
            if (chosen_load_flaw == no_strong_barrier) return target;
            if (chosen_load_flaw == no_recorded_barrier && !std::is_integral_v<Word>) return target;
            const Word healed = sound::after_load(m, slot, target);
            return chosen_load_flaw == drops_the_result ? target : healed;
        }

        template <word_machine Machine, class Word = typename Machine::word>
        Word after_weak_load(Machine& m, Word slot, Word target) const {
            const auto follow = [](mutator&, address owner, address stale) noexcept -> address {
                return address_of(pointer_at<const collector>(owner)->peek(pointer_at<object>(stale)));
            };
            const auto barrier = [&] { return sound::after_load(m, slot, target); };
            if (chosen_load_flaw == gives_up_in_a_barrier) m.check(target != 0);
            switch (chosen_load_flaw) {
            case no_weak_barrier: return target;
            case forgets_weak_roots: return m.replace_if(slot != 0, target, barrier);
            case weak_barrier_only_follows: return m.call(follow, m.constant(address_of(this)), target);
            default: return barrier();
            }
        }

        object* peek(object* target) const {
            return chosen_load_flaw == peeks_at_stale_addresses ? target : sound::peek(target);
        }
    };
};

}  // namespace

TEST_CASE("a collector with a barrier of its own for weak references keeps the contract") {
    chosen_load_flaw = load_flaw::none;
    CHECK(testing::check_gc<flawed_baker>().text() == "");
}

TEST_CASE("the contract catches a load barrier that is missing or wrong") {
    using enum load_flaw;
    const auto [given, law] = GENERATE(table<load_flaw, std::string>({
        {no_strong_barrier, "a load gives an object where the roots have it"},
        {no_recorded_barrier, "a recorded load gives an object where the roots have it"},
        {drops_the_result, "a load gives an object where the roots have it"},
        {no_weak_barrier, "a load of a referent gives an object where the roots have it"},
        {forgets_weak_roots, "a load of a weak root gives an object where the roots have it"},
        {weak_barrier_only_follows, "an object lives on after a load of a referent gives it to the program"},
        {peeks_at_stale_addresses, "`peek` gives an object where the roots have it"},
        {gives_up_in_a_barrier, "a barrier has no `check`"},
    }));
    chosen_load_flaw = given;
    CHECK_THAT(testing::check_gc<flawed_baker>().text(), Catch::Contains(law));
}
