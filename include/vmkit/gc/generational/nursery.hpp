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

    nursery(const heap::context& context, address_range range);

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

    /// Grows eden while minor collections take more than their share of the time, and shrinks it when they take little.
    /// `old_size` is what the old generation uses.
    void adapt(const heap::cycle& finished, std::size_t old_size);
    std::size_t preferred_eden() const { return preferred_eden_; }

    /// Opens eden, as large as is preferred or as `room` allows, and gives back the memory beyond.
    void open(const heap::cycle& finished, std::size_t room);

private:
    std::size_t survivor_capacity() const { return preferred_eden_ / context_.settings().survivor_ratio; }

    const heap::context& context_;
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
