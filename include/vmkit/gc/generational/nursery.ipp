#include <algorithm>

#include <vmkit/gc/generational/nursery.hpp>
#include <vmkit/heap/forwarding.hpp>
#include <vmkit/heap/memory_budget.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/formatted.hpp>
#include <vmkit/support/startup_error.hpp>

namespace vmkit::gc {

namespace detail {

/// Any object that is not large fits in it.
constexpr std::size_t least_eden = 256 * kibibyte;
constexpr std::size_t first_eden = 4 * mebibyte;

inline std::size_t eden_of(std::size_t young_size, const options& settings) {
    const std::size_t ratio = settings.survivor_ratio;
    return std::max(align_down(young_size - young_size / (ratio + 2) * 2, page_size), least_eden);
}

/// Each space starts at a huge page.
inline std::size_t eden_range(const heap::context& context) {
    return align_up(eden_of(nursery::largest_size(context), context.settings()), heap::huge_page_size);
}
inline std::size_t survivor_range(const heap::context& context) {
    return align_up(eden_range(context) / context.settings().survivor_ratio + 1, heap::huge_page_size);
}

}  // namespace detail

VMKIT_DECL std::size_t nursery::largest_size(const heap::context& context) {
    const options& settings = context.settings();
    if (settings.survivor_ratio == 0) throw startup_error{"-XX:SurvivorRatio must be at least 1"};
    const std::size_t shares = std::max<std::size_t>(settings.new_ratio, 1) + 1;
    if (settings.young_size == 0) return std::min(context.limit() / shares, gibibyte);
    if (settings.young_size >= context.limit()) {
        throw startup_error{"the young generation (-Xmn) must be smaller than the heap (-Xmx)"};
    }
    return std::max(settings.young_size, 3 * detail::least_eden);
}

VMKIT_DECL std::size_t nursery::range_size(const heap::context& context) {
    return detail::eden_range(context) + 2 * detail::survivor_range(context);
}

VMKIT_DECL nursery::nursery(const heap::context& context, address_range range, double promotion_cost)
    : context_{context},
      promotion_cost_{promotion_cost},
      range_{range},
      survivors_{{range.begin, range.begin + detail::survivor_range(context)}},
      eden_{{survivors_.range().end, range.end - detail::survivor_range(context)}},
      idle_{{eden_.range().end, range.end}} {
    const options& settings = context.settings();
    if (settings.young_size != 0) {
        smallest_eden_ = largest_eden_ = detail::eden_of(settings.young_size, settings);
    } else {
        largest_eden_ = detail::eden_of(largest_size(context), settings);
        const std::size_t initial = std::max(detail::eden_of(context.initial_size() / 3, settings), detail::first_eden);
        smallest_eden_ = std::min(initial, largest_eden_);
    }
    preferred_eden_ = smallest_eden_;
    threshold_ = settings.max_tenuring_threshold;
    fit(context.limit());
    // A short program stays within the small pages at the start.
    heap::prefer_huge_pages({eden_.range().begin + heap::huge_page_size, eden_.range().end});
}

VMKIT_DECL address_range nursery::from_spaces() const {
    return {std::min(eden_.range().begin, survivors_.range().begin),
            std::max(eden_.range().end, survivors_.range().end)};
}

VMKIT_DECL void nursery::flip(heap::cycle& cycle, const age_table& ages) {
    const options& settings = context_.settings();
    if (settings.stress_gc) {
        heap::poison(eden_.occupied());
        heap::poison(survivors_.occupied());
    }
    const std::size_t desired_size = survivor_capacity() / 2;
    std::swap(survivors_, idle_);
    eden_.reset();
    idle_.reset();

    // The youngest survivors stay, as far as they fill half of their space.
    unsigned age = 1;
    for (std::size_t staying = 0; age <= oldest_age; ++age) {
        staying += ages[age];
        if (staying > desired_size) break;
    }
    // Under stress, early promotion gives the barrier more to do.
    threshold_ = std::min(settings.stress_gc ? 3 : age, settings.max_tenuring_threshold);
    cycle.promoted += ages[promoted];
    if (cycle.is_whole) return;
    cycle.ages = survivor_ages{ages, threshold_, desired_size};
    cycle.ages->bytes[promoted] = 0;
}

VMKIT_DECL void nursery::adapt(const heap::cycle& finished, std::size_t old_size) {
    if (finished.cause != collection_cause::allocation) return;
    const heap::clock::time_point now = heap::clock::now();
    recent_pauses_ = recent_pauses_ * 3 / 4 + (now - finished.started);
    recent_time_ = recent_time_ * 3 / 4 + (now - opened_);

    const heap::memory_budget budget{old_size};
    const double share = std::chrono::duration<double>{recent_pauses_} / recent_time_;
    const double tolerated = budget.tolerated_share(preferred_eden_);
    std::size_t wished = preferred_eden_;
    if (share > tolerated) wished += std::max(preferred_eden_ / 2, heap::huge_page_size);
    if (share < tolerated / 5) wished -= preferred_eden_ / 8;
    wished = align_down(std::min(wished, budget.most()), heap::huge_page_size);
    wished = std::clamp(wished, smallest_eden_, largest_eden_);

    // The pauses so far would have been a smaller share with the larger eden.
    if (wished > preferred_eden_) recent_pauses_ = recent_pauses_ * 2 / 3;
    preferred_eden_ = wished;
}

VMKIT_DECL void nursery::open(const heap::cycle& finished, std::size_t room, std::size_t on_loan) {
    if (finished.must_free_all()) preferred_eden_ = smallest_eden_;
    const std::size_t capacity =
        std::max(largest_eden_within(room, on_loan), std::min({finished.wanted, detail::least_eden, room}));
    if (context_.settings().stress_gc) {
        // New objects start at varying places, or they would soon hide the poison from a stale pointer.
        const std::size_t spare = eden_.range().size() - std::min(finished.wanted, capacity);
        const address first = eden_.range().begin + std::min(finished.number % 61 * page_size, spare);
        eden_.reset({first, first});
    }
    resize(capacity);
    opened_ = heap::clock::now();
}

VMKIT_DECL std::size_t nursery::least_room() const {
    return static_cast<std::size_t>(static_cast<double>(eden_.used()) * room_per_eden_byte()) + room_for_survivors();
}

VMKIT_DECL std::size_t nursery::largest_eden_within(std::size_t room, std::size_t on_loan) const {
    const auto for_eden = static_cast<double>(saturating_sub(room, room_for_survivors()));
    const double affordable = (for_eden + static_cast<double>(on_loan)) / room_per_eden_byte();
    const double promotable = for_eden / promotion_cost_;
    return std::min(static_cast<std::size_t>(std::min(affordable, promotable)), preferred_eden_);
}

VMKIT_DECL void nursery::resize(std::size_t eden_capacity) {
    eden_.set_capacity(eden_capacity);
    survivors_.set_capacity(survivor_capacity());
    idle_.set_capacity(survivor_capacity());
    for (heap::bump_space* space : {&eden_, &survivors_, &idle_}) space->trim();
}

}  // namespace vmkit::gc
