#include <algorithm>

#include <vmkit/heap/growth.hpp>
#include <vmkit/heap/memory_budget.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

namespace detail {

constexpr std::size_t least_headroom = 4 * mebibyte;

}  // namespace detail

VMKIT_DECL growth::growth(std::size_t initial, std::size_t limit)
    : initial_{initial}, limit_{limit}, target_{std::min(std::max(initial, 2 * detail::least_headroom), limit)} {}

VMKIT_DECL void growth::update(const cycle& finished, std::size_t before, std::size_t live) {
    using seconds = std::chrono::duration<double>;
    const clock::time_point now = clock::now();
    const seconds pause = now - finished.started;
    const seconds running = std::max(finished.started - last_finished_, clock::duration{1});

    const std::size_t filled = before - std::min(before, last_live_);
    const std::size_t balanced = memory_budget{live}.balanced_space(filled, pause / running);
    const std::size_t headroom = std::max({balanced, detail::least_headroom, live / 4});

    target_ = std::min(std::max(live + std::min(finished.wanted, limit_) + headroom, initial_), limit_);
    last_live_ = live;
    last_finished_ = now;
}

}  // namespace vmkit::heap
