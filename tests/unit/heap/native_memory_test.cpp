#include <sys/resource.h>

#include <catch2/catch.hpp>

#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <new>
#include <optional>
#include <utility>

#include <vmkit/gc/generational.hpp>
#include <vmkit/gc/immix.hpp>
#include <vmkit/gc/semispace.hpp>
#include <vmkit/layout/compact.hpp>
#include <vmkit/testing/synthetic_heap.hpp>

using namespace vmkit;

namespace {

/// While it exists, the process has used all the addresses that it may, and malloc has nothing left.
class exhausted_memory {
public:
    exhausted_memory() {
        REQUIRE(::getrlimit(RLIMIT_AS, &former_) == 0);
        constexpr std::size_t last_bytes = 16 * mebibyte;
        std::size_t pages = 0;
        std::ifstream{"/proc/self/statm"} >> pages;
        const rlimit tight{pages * page_size + last_bytes, former_.rlim_max};
        REQUIRE(::setrlimit(RLIMIT_AS, &tight) == 0);
        take_the_rest();
    }
    exhausted_memory(const exhausted_memory&) = delete;
    exhausted_memory& operator=(const exhausted_memory&) = delete;
    ~exhausted_memory() {
        while (newest_ != nullptr) std::free(std::exchange(newest_, *static_cast<void**>(newest_)));
        ::setrlimit(RLIMIT_AS, &former_);
    }

    void take_the_rest() {
        for (std::size_t size = mebibyte; size >= sizeof(void*); size -= size > kibibyte ? size / 2 : sizeof(void*)) {
            while (void* const block = std::malloc(size)) *static_cast<void**>(block) = std::exchange(newest_, block);
        }
    }

private:
    rlimit former_{};
    void* newest_ = nullptr;
};

}  // namespace

TEMPLATE_TEST_CASE("a collection ends although the system has no memory", "", gc::semispace, gc::mark_compact,
                   gc::immix, gc::generational<>) {
    const bool is_exhausted = GENERATE(false, true);
    testing::synthetic_heap<layout::compact, TestType> vm{
        {.max_heap = 96 * mebibyte, .initial_heap = 96 * mebibyte, .active_processor_count = 4}};
    const object_shape& weak = vm.reference_shape(shape_kind::weak_reference);

    // So many roots overflow the mark stack, and make the trace long enough to want threads.
    constexpr std::size_t count = 300'000;
    for (std::size_t index = 0; index < count; ++index) {
        const root_cell& reference = vm.root(vm.make(weak));
        object* const garbage = vm.make_node();
        vm.store(reference, vm.host.fields.referent, garbage);
    }
    {
        std::optional<exhausted_memory> exhausted;
        if (is_exhausted) exhausted.emplace();
        vm.collect();
    }

    std::size_t cleared = 0;
    for (object* each = vm.host.pending; each != nullptr; each = vm.load(each, vm.host.fields.discovered)) ++cleared;
    CHECK(cleared == count);
    CHECK(vm.heap.find_fault().value_or("") == "");
}

TEST_CASE("a collection that could not be sure to end does not start") {
    heap::native_reserve reserve{mebibyte};
    bool was_refused = false;
    {
        exhausted_memory exhausted;
        {
            const heap::native_reserve::scope provided{reserve};
            ::operator delete(::operator new(kibibyte));
            exhausted.take_the_rest();
        }
        try {
            const heap::native_reserve::scope provided{reserve};
        } catch (const std::bad_alloc&) {
            was_refused = true;
        }
    }
    CHECK(was_refused);
    CHECK_NOTHROW(heap::native_reserve::scope{reserve});
    CHECK(std::get_new_handler() == nullptr);
}
