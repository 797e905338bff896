#pragma once

#include <vmkit/gc/concept.hpp>
#include <vmkit/heap/bump_space.hpp>
#include <vmkit/heap/forwarding.hpp>
#include <vmkit/heap/growth.hpp>
#include <vmkit/heap/tracer.hpp>

namespace vmkit::gc {

/// Copies all that lives from one half of the heap to the other. Garbage costs it nothing, and half the heap is idle.
struct semispace {
    using axis = gc::axis;
    static std::string name() { return "gc::semispace"; }
    static constexpr heap::header_needs needs{};

    template <class Layout>
    class collector : public heap::basic_collector {
    public:
        explicit collector(heap::context& context) : collector{context, context.reserve(context.limit()).begin} {}

        heap::grant allocate(mutator& self, std::size_t size) {
            const auto take = [this](std::size_t least, std::size_t most) { return active_.take(least, most); };
            return heap::buffers::refill(self, size, take);
        }

        void collect(heap::cycle& cycle) {
            const address_range from = active_.occupied();
            std::swap(active_, idle_);
            active_.reset(first_place(cycle, from.size()));
            heap::trace<Layout>(cycle, copier{{}, from, active_});

            if (is_stressed_) heap::poison(from);
            growth_.update(cycle, from.size(), active_.used());
            active_.set_capacity(growth_.target());
            active_.trim();
            idle_.reset();
            idle_.set_capacity(cycle.must_free_all() && !is_stressed_ ? 0 : growth_.target());
            idle_.trim();
        }

        std::size_t room() const { return active_.range().end - active_.occupied().end; }
        bool contains(address where) const { return active_.occupied().contains(where); }
        std::vector<heap::pool> pools() const {
            return {{heap::tenured_pool_name, active_.used(), active_.capacity()}};
        }

    private:
        struct copier : heap::basic_strategy {
            address_range from;
            heap::bump_space& to;

            [[gnu::always_inline]] object* reach(object* target, heap::grey_objects& grey) const {
                if (object* copy = survivor(target)) return copy;
                const std::size_t size = heap::size_of<Layout>(target);
                object* const copy = heap::evacuate(target, to.bump(size), size);
                grey.push(copy);
                return copy;
            }
            object* survivor(object* target) const {
                return from.contains(address_of(target)) ? heap::forwarded_to(target) : target;
            }
        };

        collector(heap::context& context, address begin)
            : half_{align_down(context.limit() / 2, page_size)},
              active_{{begin, begin + half_}},
              idle_{{begin + half_, begin + 2 * half_}},
              growth_{context.initial_size() / 2, half_},
              is_stressed_{context.settings().stress_gc} {
            active_.set_capacity(growth_.target());
            heap::prefer_huge_pages({begin + heap::huge_page_size, begin + 2 * half_});
        }

        /// Under stress the copies start at varying places, so that a stale pointer is not right again two cycles
        /// later.
        address_range first_place(const heap::cycle& cycle, std::size_t most_live) const {
            const std::size_t gap =
                is_stressed_ ? std::min(cycle.number % 61 * object_alignment, half_ - most_live) : 0;
            return {active_.range().begin + gap, active_.range().begin + gap};
        }

        std::size_t half_;
        heap::bump_space active_;
        heap::bump_space idle_;
        heap::growth growth_;
        bool is_stressed_;
    };
};
static_assert(policy<semispace>);

}  // namespace vmkit::gc
