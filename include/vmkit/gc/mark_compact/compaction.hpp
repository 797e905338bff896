#pragma once

#include <vmkit/heap/context.hpp>
#include <vmkit/heap/forwarding.hpp>
#include <vmkit/heap/object_map.hpp>
#include <vmkit/heap/tracer.hpp>

namespace vmkit::gc {

/// The side tables of a `compaction`. They are mapped beforehand, and take memory only while one runs.
template <class Layout>
struct compaction_tables {
    static constexpr unsigned chunk_shift = 15;

    /// `range` has the large objects too.
    explicit compaction_tables(address_range range) : live{range}, destinations{range}, highest_targets{range} {}

    /// Every word of every live object.
    heap::bitmap live;
    /// For each span of `live`, where its first live word goes.
    heap::side_table<typename Layout::reference, 9> destinations;
    /// For each chunk of the heap, the highest small object that its slots point at.
    heap::side_table<address, chunk_shift> highest_targets;
};

/// One sliding collection: it marks, measures the marked objects, updates references, and moves. Threads share all but
/// the last, which looks at no object.
///
/// An object's new address is the count of live bytes below it, which a bitmap and a table of running sums give
/// without a word in its header (Kermany and Petrank's Compressor).
/// The low part of the space, where old objects have settled, stays in place and is mostly not read again.
template <class Layout>
class compaction {
public:
    compaction(const heap::cycle& cycle, heap::object_map<Layout>& map, compaction_tables<Layout>& tables,
               address_range space)
        : cycle_{cycle},
          map_{map},
          space_{space},
          live_{tables.live},
          destinations_{tables.destinations},
          highest_targets_{tables.highest_targets} {
        heap::trace<Layout>(cycle, marker<false>{{}, *this});
        for_each_chunk(space, [this](address_range window) { find_live_words(window); });
    }
    compaction(const compaction&) = delete;
    compaction& operator=(const compaction&) = delete;
    ~compaction() {
        live_.release(space_);
        destinations_.release(space_);
        highest_targets_.release(space_);
        highest_targets_.release(map_.large.extent());
    }

    /// Leaves up to `tolerated` bytes of garbage where they are, to move less. Returns what is occupied afterwards.
    address_range run(std::size_t tolerated) {
        moving_ = {end_of_settled(tolerated), space_.end};
        return {space_.begin, slide(moving_.begin)};
    }

    /// The same for a space whose gaps may not be resident. It gives memory back behind it, so as not to grow.
    address_range run_releasing() {
        releases_ = true;
        return run(0);
    }

    /// Moves everything, to start `gap` bytes into the space.
    address_range run_displaced(std::size_t gap) {
        moving_ = space_;
        const address_range packed{space_.begin, slide(space_.begin + gap)};
        const address_range displaced{packed.begin + gap, packed.end + gap};
        std::memmove(pointer_at<void>(displaced.begin), pointer_at<void>(packed.begin), packed.size());
        map_.starts.clear(packed);
        for (address at = displaced.begin; at < displaced.end; at += heap::size_of<Layout>(pointer_at<object>(at))) {
            map_.starts.set(at);
        }
        return displaced;
    }

private:
    static constexpr unsigned chunk_shift = compaction_tables<Layout>::chunk_shift;
    static constexpr std::size_t chunk = std::size_t{1} << chunk_shift;
    static constexpr std::size_t smallest_shared_range = 8 * mebibyte;

    template <bool IsShared>
    struct marker : heap::basic_strategy {
        static constexpr bool prefetches = true;
        compaction& owner;

        [[gnu::always_inline]] object* reach(object* target, heap::grey_objects& grey) const {
            if (owner.map_.template mark<IsShared>(target)) grey.push(target);
            return target;
        }
        object* survivor(object* target) const { return owner.map_.is_marked(target) ? target : nullptr; }

        [[gnu::always_inline]] void visited(address slot, object* target) const {
            if (address_of(target) >= owner.space_.end) return;
            const address rounded = address_of(target) | (chunk - 1);  // So that it seldom rises.
            const std::atomic_ref highest{owner.highest_targets_[slot]};
            address seen = highest.load(std::memory_order_relaxed);
            while (rounded > seen && !highest.compare_exchange_weak(seen, rounded)) continue;
        }

        marker<true> shared() const { return {{}, owner}; }
    };

    /// Chunks are independent, so threads share them out.
    template <class Visit>
    void for_each_chunk(address_range range, Visit visit) const {
        std::atomic<address> next{align_down(range.begin, chunk)};
        heap::run_in_parallel(range.size() >= smallest_shared_range ? cycle_.threads : 1, [&] {
            for (address at = 0; (at = next.fetch_add(chunk)) < range.end;) {
                visit(address_range{std::max(at, range.begin), std::min(at + chunk, range.end)});
            }
        });
    }

    /// Neighbours are gathered into runs, which set many bits at once.
    void find_live_words(address_range window) {
        address_range run{window.begin, window.begin};
        const auto finish_run = [&] {
            if (run.size() != 0) live_.set({run.begin, std::min(run.end, window.end)});
        };
        map_.for_each_small_in(window, [&](address start) __attribute__((always_inline)) {
            if (start > run.end) {
                finish_run();
                run.begin = start;
            }
            run.end = std::max(run.begin, start + heap::size_of<Layout>(pointer_at<object>(start)));
            __builtin_prefetch(pointer_at<void>(start + 2 * heap::prefetch_distance));
        });
        finish_run();
    }

    address end_of_settled(std::size_t tolerated) const {
        for (address from = space_.begin;;) {
            const address hole = live_.next_clear({from, space_.end});
            from = live_.next_set({hole, space_.end});
            if (from == space_.end || from - hole > tolerated) return hole;
            tolerated -= from - hole;
        }
    }

    /// Packs the moving objects at the start of their range, and returns where they end.
    /// References to them are updated as if they started at `bottom`.
    address slide(address bottom) {
        plan(bottom);
        update_slots_in(space_);
        update_slots_in(map_.large.extent());
        const address top = move();
        cycle_.update_roots([this](object* target) { return moved(target); });
        return top;
    }

    void plan(address bottom) {
        address next = bottom - live_.bytes_before(moving_.begin);
        for (address at = align_down(moving_.begin, heap::bitmap::span); at < moving_.end; at += heap::bitmap::span) {
            destinations_[at] = static_cast<typename Layout::reference>(Layout::encode(next));
            next += live_.bytes_in_span(at);
        }
    }

    [[gnu::always_inline]] object* moved(object* target) const {
        const address at = address_of(target);
        if (!moving_.contains(at)) return target;
        return pointer_at<object>(Layout::decode(address{destinations_[at]}) + live_.bytes_before(at));
    }

    [[gnu::always_inline]] void update(address slot) const {
        object* const target = heap::load_slot<Layout>(slot);
        if (moving_.contains(address_of(target))) heap::store_slot<Layout>(slot, moved(target));
    }

    void update_slots_in(address_range range) const {
        for_each_chunk(range, [this](address_range window) {
            if (highest_targets_[window.begin] < moving_.begin) return;
            map_.for_each_slot_in(window, referent_offset_, [this](address slot) { update(slot); });
        });
    }

    /// Neighbours move as one, and no object is looked at.
    address move() {
        address top = moving_.begin;
        address released = top;
        for (address_range run{top, top}; (run.begin = live_.next_set({run.end, moving_.end})) != moving_.end;) {
            run.end = live_.next_clear({run.begin, std::min(run.begin + heap::huge_page_size, moving_.end)});
            heap::move_bytes(run.begin, top, run.size());
            map_.starts.move_down(run, top);
            top += run.size();
            if (releases_ && run.end - released >= heap::huge_page_size) {
                release_pages({std::max(top, released), run.end});
                released = align_down(run.end, page_size);
            }
        }
        return top;
    }

    const heap::cycle& cycle_;
    heap::object_map<Layout>& map_;
    address_range space_;
    address_range moving_;
    std::uint32_t referent_offset_ = cycle_.host.reference_layout().referent;
    bool releases_ = false;
    heap::bitmap& live_;
    heap::side_table<typename Layout::reference, 9>& destinations_;
    heap::side_table<address, chunk_shift>& highest_targets_;
};

}  // namespace vmkit::gc
