#pragma once

#include <atomic>
#include <mutex>
#include <span>

#include <vmkit/heap/bitmap.hpp>
#include <vmkit/heap/work_list.hpp>
#include <vmkit/runtime/objects/object.hpp>

namespace vmkit::heap {

/// The grey objects for which a mark stack had no room. Each is a bit beside its address, so there is room for a whole
/// heap of them. Several threads may add and take at once.
class overflow_set {
public:
    /// `take` pushes no more than this.
    static constexpr std::size_t largest_batch = 8192;

    explicit overflow_set(address_range heap) : members_{heap}, is_occupied_{heap} {}

    bool empty() const { return count_.load(std::memory_order_relaxed) == 0; }

    void add(std::span<object* const> objects);
    /// Moves some of the lowest to `stack`.
    void take(work_list<object*>& stack);

    /// Gives its memory back. Call it only when it is empty.
    void release();

private:
    static constexpr unsigned region_shift = 15;
    static constexpr std::size_t region_size = std::size_t{1} << region_shift;
    static_assert(2 * region_size / object_alignment <= largest_batch);

    std::mutex lock_;
    std::atomic<std::size_t> count_{0};
    bitmap members_;
    side_table<bool, region_shift> is_occupied_;
    /// The regions that have had a member since the last `release`.
    address_range touched_;
    /// No region below this has a member.
    address lowest_ = ~address{0};
};

}  // namespace vmkit::heap
