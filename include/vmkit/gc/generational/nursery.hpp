#pragma once

#include <array>

#include <vmkit/heap/bump_space.hpp>
#include <vmkit/heap/context.hpp>
#include <vmkit/heap/cycle.hpp>

namespace vmkit::gc {

/// The young generation: eden between two survivor spaces, their sizes, and the age at which objects leave.
class nursery {
public:
    static constexpr unsigned age_bits = 4;
    static constexpr unsigned oldest_age = (1U << age_bits) - 1;
    /// The bytes that a collection copied to the survivor space, by their new age, and those that it promoted.
    using age_table = std::array<std::size_t, oldest_age + 1>;
    /// No survivor has this age, so its place in the table is free.
    static constexpr unsigned promoted = 0;

    /// The most that it will hold, and the addresses that it needs for that. Both throw startup_error.
    static std::size_t largest_size(const heap::context& context);
    static std::size_t range_size(const heap::context& context);

    /// A byte that is promoted takes at most `promotion_cost` bytes of the heap's room.
    nursery(const heap::context& context, address_range range, double promotion_cost);

    address_range range() const { return range_; }
    heap::bump_space& eden() { return eden_; }
    const heap::bump_space& eden() const { return eden_; }
    const heap::bump_space& survivors() const { return survivors_; }
    std::size_t used() const { return eden_.used() + survivors_.used(); }
    bool contains(address where) const {
        return eden_.occupied().contains(where) || survivors_.occupied().contains(where);
    }

    /// What a collection empties, eden and the survivors, and the space that it copies to.
    address_range from_spaces() const;
    heap::bump_space& to_space() { return idle_; }
    /// An object of this age is promoted.
    unsigned tenuring_threshold() const { return threshold_; }

    /// Call when all that lives has been copied out of `from_spaces`.
    void flip(heap::cycle& cycle, const age_table& ages);

    /// Grows eden while young collections take more than their share of the time, and shrinks it when they take little.
    /// `old_size` is what the old generation uses.
    void adapt(const heap::cycle& finished, std::size_t old_size);
    std::size_t preferred_eden() const { return preferred_eden_; }

    /// Opens eden, as `fit` does, and with room for the allocation that waits.
    void open(const heap::cycle& finished, std::size_t room, std::size_t on_loan);
    /// Makes eden as large as is preferred, or as lets both `footprint` and `copy_reserve` fit in `room`. Gives back
    /// the memory beyond. `on_loan` is memory that only a full collection needs: eden may use it until then.
    void fit(std::size_t room, std::size_t on_loan = 0) { resize(largest_eden_within(room, on_loan)); }

    /// The most memory that its spaces take until they are next resized.
    std::size_t footprint() const { return eden_.capacity() + survivors_.capacity() + idle_.capacity(); }
    /// The room that the next collection takes if eden fills up and everything is promoted.
    std::size_t copy_reserve() const { return cost_of_promoting(eden_.capacity() + survivors_.used()); }
    /// The least room in which it fits with what it holds now.
    std::size_t least_room() const;

private:
    std::size_t survivor_capacity() const { return eden_.capacity() / context_.settings().survivor_ratio; }
    std::size_t cost_of_promoting(std::size_t bytes) const {
        return static_cast<std::size_t>(static_cast<double>(bytes) * promotion_cost_);
    }
    /// Eden itself, its share of both survivor spaces, and its promotion.
    double room_per_eden_byte() const { return 1 + 2.0 / context_.settings().survivor_ratio + promotion_cost_; }
    std::size_t room_for_survivors() const { return survivors_.used() + cost_of_promoting(survivors_.used()); }
    std::size_t largest_eden_within(std::size_t room, std::size_t on_loan) const;
    void resize(std::size_t eden_capacity);

    const heap::context& context_;
    double promotion_cost_;
    address_range range_;
    heap::bump_space survivors_;
    heap::bump_space eden_;
    heap::bump_space idle_;
    std::size_t smallest_eden_;
    std::size_t largest_eden_;
    std::size_t preferred_eden_;
    unsigned threshold_;

    /// Sums in which older collections count for less and less.
    heap::clock::duration recent_pauses_{};
    heap::clock::duration recent_time_{};
    heap::clock::time_point opened_ = heap::clock::now();
};

}  // namespace vmkit::gc
