#include <algorithm>

#include <vmkit/heap/growth.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

namespace detail {

constexpr double collecting_share = 0.05;
constexpr std::size_t least_headroom = 4 * mebibyte;
/// A heap may have this much headroom however little is live; beyond it, no more than is live.
constexpr std::size_t small_heap_headroom = 16 * mebibyte;

}  // namespace detail

VMKIT_DECL growth::growth(std::size_t initial, std::size_t limit)
    : initial_{initial}, limit_{limit}, target_{std::min(std::max(initial, 2 * detail::least_headroom), limit)} {}

VMKIT_DECL void growth::update(const cycle& finished, std::size_t before, std::size_t live) {
    using seconds = std::chrono::duration<double>;
    const clock::time_point now = clock::now();
    const seconds pause = now - finished.started;
    const seconds running = std::max(finished.started - last_finished_, clock::duration{1});

    // What the program would fill, at the rate just seen, in the time that makes such a pause affordable.
    const auto filled = static_cast<double>(before - std::min(before, last_live_));
    const double affordable = filled * (pause / running) / detail::collecting_share;
    const auto least = static_cast<double>(std::max(detail::least_headroom, live / 4));
    const auto most = static_cast<double>(std::max(detail::small_heap_headroom, live));
    const auto headroom = static_cast<std::size_t>(std::clamp(affordable, least, most));

    target_ = std::min(std::max(live + std::min(finished.wanted, limit_) + headroom, initial_), limit_);
    last_live_ = live;
    last_finished_ = now;
}

}  // namespace vmkit::heap
