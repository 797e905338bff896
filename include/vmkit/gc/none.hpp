#pragma once

#include <vmkit/gc/concept.hpp>
#include <vmkit/heap/bump_space.hpp>

namespace vmkit::gc {

/// Never collects: the baseline that shows what a program costs with no barrier and no pause.
struct none {
    using axis = gc::axis;
    static std::string name() { return "gc::none"; }
    static constexpr heap::header_needs needs{};

    template <class Layout>
    class collector : public heap::basic_collector {
    public:
        static constexpr heap::collection_kinds kinds = heap::collection_kinds::none;

        explicit collector(heap::context& context) : space_{context.reserve(context.limit())} {
            space_.set_capacity(context.limit());
            heap::prefer_huge_pages({space_.range().begin + heap::huge_page_size, space_.range().end});
        }

        heap::grant allocate(mutator& self, std::size_t size) {
            const auto take = [this](std::size_t least, std::size_t most) { return space_.take(least, most); };
            return {.memory = heap::buffers::refill(self, size, take).memory, .is_zeroed = true};
        }
        void collect(heap::cycle&) {}

        std::size_t room() const { return space_.available(); }
        bool contains(address where) const { return space_.occupied().contains(where); }
        static bool is_immovable(address) { return true; }
        std::vector<heap::pool> pools() const { return {{"Epsilon Heap", space_.used(), space_.capacity()}}; }

    private:
        heap::bump_space space_;
    };
};
static_assert(policy<none>);

}  // namespace vmkit::gc
