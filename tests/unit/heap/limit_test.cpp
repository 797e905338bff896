// The heap's limit: that resident memory stays within it, and that nearly all of it can be used.

#include <sys/prctl.h>

#include <catch2/catch.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include <vmkit/gc/generational.hpp>
#include <vmkit/gc/immix.hpp>
#include <vmkit/gc/semispace.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

using namespace vmkit;

namespace {

constexpr std::size_t limit = 48 * mebibyte;
constexpr std::size_t small = 1000;
constexpr std::size_t large = 200 * kibibyte - 16;

/// Has hardly more addresses than the heap must have, as under `ulimit -v` or with the largest -Xmx.
template <class Gc>
struct cramped : layout::compact {
    static constexpr bool has_nursery = Gc::needs.collector_bits != 0;
    static constexpr address_range addressable{2 * gibibyte, 2 * gibibyte + limit + (has_nursery ? 20 : 2) * mebibyte};
};

template <class Gc>
struct leaking_heap : testing::synthetic_heap<cramped<Gc>, Gc> {
    leaking_heap() : testing::synthetic_heap<cramped<Gc>, Gc>{{.max_heap = limit, .active_processor_count = 1}} {}

    /// Adds arrays of these lengths in turn, until `wanted` more bytes are held or the heap is full. Returns how many
    /// are.
    std::size_t leak(const std::vector<std::size_t>& lengths, std::size_t wanted) {
        std::size_t held = 0;
        for (std::size_t count = 0; held < wanted; ++count) {
            const std::size_t length = lengths[count % lengths.size()];
            newest = this->make_array(this->bytes, length);
            object* const link = newest != nullptr ? this->make_node() : nullptr;
            if (link == nullptr) break;
            for (std::size_t offset = 16; offset < length; offset += page_size) newest->template at<char>(offset) = 1;
            this->store(link, this->field(0), list);
            this->store(link, this->field(1), newest);
            list = link;
            held += heap::size_of<layout::compact>(newest) + this->node.instance_size;
        }
        return held;
    }

    root_cell& list = this->root();
    root_cell& newest = this->root();
};

using generational_immix = gc::generational<gc::immix>;

std::size_t peak_resident_memory() {
    std::ifstream status{"/proc/self/status"};
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with("VmHWM:")) return std::stoul(line.substr(6)) * kibibyte;
    }
    throw std::runtime_error{"no VmHWM in /proc/self/status"};
}

}  // namespace

TEMPLATE_TEST_CASE("a leak fills the limit, and resident memory stays within it", "", gc::semispace, gc::mark_compact,
                   gc::immix, gc::generational<>, generational_immix) {
    using lengths = std::vector<std::size_t>;
    const lengths leaked = GENERATE(lengths{small}, lengths{large}, lengths{small, 20'000, small, large});
    const lengths earlier = GENERATE(lengths{small}, lengths{large});
    REQUIRE(::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0) == 0);  // Huge pages would round each space up.
    leaking_heap<TestType> vm;
    REQUIRE(std::ofstream{"/proc/self/clear_refs"} << "5" << std::flush);
    const std::size_t before = peak_resident_memory();

    vm.leak(earlier, limit / 5 * 4);  // It leaves memory that is resident, but free.
    vm.list = nullptr;
    const std::size_t held = vm.leak(leaked, limit);
    CHECK(peak_resident_memory() - before <= limit + mebibyte);
    CHECK(held >= limit / 100 * (std::is_same_v<TestType, gc::semispace> ? 45 : 90));
    CHECK(vm.heap.find_fault().value_or("") == "");
}

TEMPLATE_TEST_CASE("one survivor leaves the rest of the heap usable", "", gc::mark_compact, gc::immix,
                   gc::generational<>, generational_immix) {
    const std::size_t surviving = GENERATE(as<std::size_t>{}, small, large);
    const std::size_t wanted = GENERATE(as<std::size_t>{}, small, limit / 5 * 4);
    leaking_heap<TestType> vm;
    vm.leak({surviving}, limit / 5 * 4);
    const root_cell& survivor = vm.root(vm.newest);
    vm.list = nullptr;

    CHECK(vm.leak({wanted}, limit / 5 * 4) >= limit / 5 * 4);
    CHECK(survivor->template at<char>(16) == 1);
}

TEMPLATE_TEST_CASE("large objects that are compacted keep their contents and their references", "", gc::mark_compact,
                   generational_immix) {
    leaking_heap<TestType> vm;
    constexpr std::size_t count = 32;
    constexpr std::size_t slots = mebibyte / 4 - 4;
    const root_cell& arrays = vm.root(vm.make_array(vm.references, count));
    const auto array = [&](std::size_t index) { return vm.load(arrays, vm.element(index)); };
    for (std::size_t index = 0; index < count; ++index) {
        object* const made = vm.make_array(vm.references, slots);
        vm.store(arrays, vm.element(index), made);
        vm.store(made, vm.element(slots - 1), made);
        object* const label = vm.make_node(static_cast<std::int64_t>(index));
        vm.store(array(index), vm.element(0), label);
    }
    for (std::size_t index = 0; index < count; index += 2) vm.store(arrays, vm.element(index), nullptr);
    const object* const former_place = array(count - 1);
    const root_cell& strong = vm.root(array(count - 1));
    const root_cell& weak = vm.host.weak_roots.emplace_back(strong);

    object* const wide = vm.make_array(vm.bytes, 24 * mebibyte);
    REQUIRE(wide != nullptr);
    CHECK(vm.heap.find_fault().value_or("") == "");
    CHECK(std::ranges::count(std::span{&wide->at<std::uint64_t>(16), 3 * mebibyte}, 0) == 3 * mebibyte);
    CHECK((strong != former_place && strong == array(count - 1) && weak == strong));
    for (std::size_t index = 1; index < count; index += 2) {
        CHECK(vm.load(array(index), vm.element(slots - 1)) == array(index));
        CHECK(vm.number_of(vm.load(array(index), vm.element(0))) == static_cast<std::int64_t>(index));
    }
}
