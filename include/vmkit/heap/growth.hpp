#pragma once

#include <vmkit/heap/cycle.hpp>

namespace vmkit::heap {

/// Decides how full a space may get before it is collected again: as far above its live data as the
/// `memory_budget` finds worthwhile, at the rate at which it was last filled.
class growth {
public:
    /// The target stays between `initial` and `limit`.
    growth(std::size_t initial, std::size_t limit);

    std::size_t target() const { return target_; }

    /// Call at the end of a collection that took the space from `before` bytes to `live`.
    void update(const cycle& finished, std::size_t before, std::size_t live);

private:
    std::size_t initial_;
    std::size_t limit_;
    std::size_t target_;
    std::size_t last_live_ = 0;
    clock::time_point last_finished_ = clock::now();
};

}  // namespace vmkit::heap
