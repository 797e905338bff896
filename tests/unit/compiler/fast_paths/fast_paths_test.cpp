// This file is always optimised and never instrumented, since side effects are found by what the optimiser leaves.

#include <memory>
#include <string_view>
#include <vector>

#include <catch2/catch.hpp>

#include <vmkit/code/path_counter.hpp>
#include <vmkit/compiler/fast_paths/checked_paths.hpp>
#include <vmkit/gc/generational.hpp>
#include <vmkit/gc/immix.hpp>
#include <vmkit/gc/remembered_set.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/testing/replay.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

#include "../../../../examples/collectors/mark_sweep.hpp"
#include "../../../../examples/collectors/plain_cards.hpp"

using namespace vmkit;
using compiler::word_recorder;

namespace {

/// Its store does nothing but `barrier(m, slot)`.
template <class Barrier>
struct heap_with {
    static constexpr object_layout object_format = layout::compact::format;
    static constexpr bool has_weak_barrier = false;
    Barrier barrier;

    static auto load_reference(auto& m, auto slot) { return m.load64(slot); }
    void store_reference(auto& m, auto /*holder*/, auto slot, auto /*target*/) { barrier(m, slot); }
    template <class Word>
    static bool try_allocate(auto& m, Word size, heap::allocation_origin<Word>, Word& result) {
        return heap::buffers::try_allocate(m, size, result);
    }
};

/// Runs what compiled code would have for a store, three times.
template <class Barrier>
void store_thrice(Barrier barrier) {
    heap_with<Barrier> objects{barrier};
    const compiler::checked_paths paths{objects};
    CHECK(paths.called() == std::vector{compiler::store_path::name});
    mutator self;
    direct_words m{self};
    for (const address slot : {8, 16, 24}) testing::replay(paths.programs().store_reference, m, {0, slot, 0});
}

std::string_view rule_broken_by(auto path, compiler::path_kind kind = {}) {
    word_recorder m;
    word_recorder::word result;
    path(m, m.parameter(0), result);
    return compiler::broken_rule(m.finish(result), kind);
}

int global_count = 0;
thread_local int thread_count = 0;

using with_remembered_set = gc::generational<gc::immix, gc::remembered_set>;
using with_plain_cards = gc::generational<gc::mark_compact, example::plain_cards>;

}  // namespace

TEMPLATE_TEST_CASE("lawful fast paths are inlined", "", gc::generational<>, with_remembered_set, with_plain_cards,
                   example::mark_sweep) {
    testing::synthetic_heap<layout::compact, TestType> vm{{}};
    const compiler::checked_paths paths{vm.heap};
    CHECK(paths.called().empty());
    CHECK(paths.programs().store_reference == compiler::record_heap_paths(vm.heap).store_reference);
    vm.collect();
    CHECK(paths.outdated().empty());
}

TEST_CASE("a fast path's side effects in C++ happen as often as it runs") {
    store_thrice([](auto&, auto) { ++global_count; });
    CHECK(global_count == 3);

    store_thrice([](auto& m, auto slot) { m.if_(slot > 8, [] { ++thread_count; }); });
    CHECK(thread_count == 2);

    const auto log = std::make_shared<std::vector<int>>();
    store_thrice([log](auto&, auto) { log->push_back(0); });
    CHECK(log->size() == 3);
}

TEST_CASE("a fast path is outdated once the C++ state that it reads has changed") {
    bool is_marking = false;
    const auto barrier = [&is_marking](auto& m, auto slot) {
        if (is_marking) m.store8(slot, m.constant(1));
    };
    heap_with<decltype(barrier)> objects{barrier};
    const compiler::checked_paths paths{objects};
    CHECK(paths.outdated().empty());
    is_marking = true;
    CHECK(paths.outdated() == "reference store");
}

TEST_CASE("a VM does not start with a fast path that breaks a rule") {
    const auto barrier = [](auto& m, auto slot) { m.check(slot != 0); };
    heap_with<decltype(barrier)> objects{barrier};
    CHECK_THROWS_WITH(
        compiler::checked_paths{objects},
        "the fast path of each reference store must keep this rule: a barrier has no `check`, since it cannot give up");
}

TEST_CASE("each rule of the word machine is checked") {
    const auto keeps_live = [](int count) {
        return [count](auto& m, auto slot, auto&) {
            std::vector<word_recorder::word> words(count);
            for (auto& each : words) each = m.load64(slot);
            for (const auto& each : words) m.store64(slot, each);
        };
    };
    CHECK(rule_broken_by(keeps_live(4)).empty());
    CHECK(rule_broken_by(keeps_live(5)) == "at most four words are live at once");

    CHECK(rule_broken_by([](auto& m, auto, auto&) { m.heap_word(7); }).empty());
    CHECK(rule_broken_by([](auto& m, auto, auto&) { m.heap_word(8); }) == "a heap word's index is less than 8");

    const auto leaks_word = [](auto& m, auto slot, auto&) {
        m.if_(slot != 0, [&] { slot = m.load64(slot); });
        m.store8(slot, slot);
    };
    CHECK(rule_broken_by(leaks_word) == "a word made inside an `if_` is not used outside it");

    const auto gives_up_late = [](auto& m, auto size, auto& result) {
        m.set_heap_word(0, result = size);
        m.check(size < 64);
    };
    constexpr compiler::path_kind allocation = compiler::allocation_path::kind;
    CHECK(rule_broken_by(gives_up_late, allocation) == "`check` gives up only before the first store");
    CHECK(rule_broken_by([](auto&, auto, auto&) {}, allocation) == "a path sets its result outside any `if_`");
}

TEST_CASE("a path gives up after an atomic only if that changed nothing") {
    const auto rule_of = [](auto test) {
        return rule_broken_by([&](auto& m, auto at, auto&) { m.check(test(m, at, m.constant(0))); },
                              {.may_give_up = true});
    };
    const std::string_view too_late = "`check` gives up only before the first store";
    CHECK(rule_of([](auto& m, auto at, auto zero) { return m.compare_and_swap64(at, zero, at) == 0; }).empty());
    CHECK(rule_of([](auto& m, auto at, auto zero) { return m.compare_and_swap64(at, zero, at) != 0; }) == too_late);
    CHECK(rule_of([](auto& m, auto at, auto zero) { return m.compare_and_swap64(at, zero, at) == 1; }) == too_late);
    CHECK(rule_of([](auto& m, auto at, auto) { return m.fetch_add32(at, at) == 0; }) == too_late);
    CHECK(rule_of([](auto& m, auto at, auto zero) {
              m.store8(at, zero);
              return m.compare_and_swap64(at, zero, at) == 0;
          }) == too_late);
}

TEST_CASE("a path that counts through its machine is inlined, and counts each time") {
    path_counter stores;
    const auto barrier = [&stores](auto& m, auto) { stores.increment(m); };
    heap_with<decltype(barrier)> objects{barrier};
    const compiler::checked_paths paths{objects};
    CHECK(paths.called().empty());
    mutator self;
    direct_words m{self};
    for (const address slot : {8, 16, 24}) testing::replay(paths.programs().store_reference, m, {0, slot, 0});
    CHECK(stores.total() == 3);
}
