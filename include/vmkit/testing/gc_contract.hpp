#pragma once

#include <vmkit/compiler/fast_paths/rules.hpp>
#include <vmkit/gc/concept.hpp>
#include <vmkit/layout/compressed.hpp>
#include <vmkit/testing/gc/barrier_laws.hpp>
#include <vmkit/testing/gc/load_laws.hpp>
#include <vmkit/testing/gc/racing_mutators.hpp>
#include <vmkit/testing/gc/random_graph.hpp>
#include <vmkit/testing/gc/reference_laws.hpp>

namespace vmkit::testing {

namespace detail {

template <class Layout, class Gc>
void check_rules(report& laws, const options& settings) {
    synthetic_heap<Layout, Gc> vm{settings};
    const compiler::heap_paths paths = compiler::record_heap_paths(vm.heap);
    compiler::for_each_path<decltype(vm.heap)>([&]<class Path>(Path) {
        const std::string_view rule = compiler::broken_rule(paths.*Path::program, Path::kind);
        laws.expect(rule.empty(), rule);
    });
}

/// Fills the heap with one long list, with `garbage` dead nodes after each live one.
template <class Layout, class Gc>
void check_exhaustion(report& laws, int garbage) {
    constexpr std::size_t limit = 6 * mebibyte;
    synthetic_heap<Layout, Gc> vm{{.max_heap = limit}};
    laws.expect(vm.make_array(vm.bytes, limit) == nullptr, "an object larger than the heap is refused");

    root_cell& list = vm.root();
    std::int64_t length = 0;
    while (object* const head = vm.make_node(length)) {
        vm.store(head, vm.field(length % 2), list);
        list = head;
        length += 1;
        for (int count = 0; count < garbage; ++count) vm.make_node();
    }
    const std::size_t held = static_cast<std::size_t>(length) * vm.node.instance_size;
    laws.expect(held <= limit, "the heap holds no more than its limit");
    laws.expect(garbage != 0 || held >= limit / 5 * 2, "the heap holds at least two fifths of its limit");
    laws.expect(vm.collection_count() < 100, "a full heap is reported promptly");
    const memory_usage usage = vm.heap.statistics().total;
    laws.expect(
        held <= usage.used && usage.used <= usage.committed && usage.committed <= usage.limit,
        "statistics put what is live within what is used, that within what is committed, and that within the limit");

    for (const object* each = list; each != nullptr && vm.number_of(each) == length - 1;) {
        length -= 1;
        each = vm.load(each, vm.field(length % 2));
    }
    laws.expect(length == 0, "a long list survives a full heap");
    if (Gc::template collector<Layout>::kinds == heap::collection_kinds::none) return;

    list = nullptr;
    laws.expect(vm.make_array(vm.bytes, limit / 3) != nullptr, "a full heap recovers when objects are dropped");
    vm.collect();
    laws.expect(vm.heap.statistics().total.used < limit / 16, "a full collection frees what is dead");
}

}  // namespace detail

/// Puts a collector through the laws of `gc::collector`, on a synthetic heap.
template <gc::policy Gc, layout::policy Layout = layout::compressed>
report check_gc() {
    using collector = typename Gc::template collector<Layout>;
    static_assert(gc::collector<collector>);
    static_assert(heap::incompatibility<Layout, Gc>().empty());
    constexpr bool collects = collector::kinds != heap::collection_kinds::none;

    report laws;
    laws.expect(!Gc::name().empty(), "it has a name");
    const std::size_t limit = collects ? 24 * mebibyte : 256 * mebibyte;
    const options usual{.max_heap = limit, .young_size = mebibyte};
    const options stressed{.max_heap = limit, .stress_gc = true};

    // Each step runs only on a heap that has kept the laws so far, since any other could crash it.
    detail::check_rules<Layout, Gc>(laws, usual);
    if constexpr (collector::kinds == heap::collection_kinds::young_and_whole) {
        if (laws.empty()) barrier_laws<Layout, Gc>{laws, usual}.run(2);
        if (laws.empty()) barrier_laws<Layout, Gc>{laws, stressed}.run(18);
    }
    for (const int collections : {1, 2, 3}) {
        if (collects && laws.empty()) load_laws<Layout, Gc>{laws, usual}.run(collections);
    }
    if (laws.empty()) random_graph<Layout, Gc>{laws, usual, 1, true}.run(30'000);
    if (laws.empty()) random_graph<Layout, Gc>{laws, stressed, 2, false}.run(3'000);
    if (collects && laws.empty()) {
        reference_laws<Layout, Gc>{laws, {.max_heap = limit}}.run();
        reference_laws<Layout, Gc>{laws, stressed}.run();
    }
    if (laws.empty()) racing_mutators<Layout, Gc>{laws, usual}.run();
    if (!laws.empty()) return laws;

    detail::check_exhaustion<Layout, Gc>(laws, 0);
    detail::check_exhaustion<Layout, Gc>(laws, 1);
    return laws;
}

}  // namespace vmkit::testing
