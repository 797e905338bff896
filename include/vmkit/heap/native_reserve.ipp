#include <atomic>

#include <vmkit/heap/native_reserve.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::heap {

namespace detail {

constexpr std::size_t least_reserve = 512 * kibibyte;

inline thread_local mapping* reserve_of_thread = nullptr;
inline std::atomic<std::new_handler> host_new_handler{nullptr};

/// The handler is the whole process's, so other threads still get the one that a host has set.
inline void spend_reserve() {
    if (reserve_of_thread != nullptr && reserve_of_thread->range().size() != 0) {
        *reserve_of_thread = {};
    } else if (const std::new_handler handler = host_new_handler.load()) {
        handler();
    } else {
        throw std::bad_alloc{};
    }
}

}  // namespace detail

VMKIT_DECL native_reserve::scope::scope(native_reserve& reserve) : reserve_{reserve} {
    reserve.refill();
    if (reserve.held_.range().size() == 0) throw std::bad_alloc{};
    detail::reserve_of_thread = &reserve.held_;
    const std::new_handler former = std::set_new_handler(detail::spend_reserve);
    if (former != detail::spend_reserve) detail::host_new_handler = former;
}

VMKIT_DECL native_reserve::scope::~scope() {
    const std::new_handler latest = std::set_new_handler(detail::host_new_handler);
    if (latest != detail::spend_reserve) std::set_new_handler(latest);  // The host has set it meanwhile.
    detail::reserve_of_thread = nullptr;
    reserve_.refill();
}

VMKIT_DECL void native_reserve::refill() {
    if (held_.range().size() == size_) return;
    held_ = {};
    // Steps of an eighth leave the program little of what the next collection may need.
    for (std::size_t size = size_; size >= detail::least_reserve && held_.range().size() == 0; size -= size / 8) {
        held_ = mapping::if_possible(size);
    }
}

}  // namespace vmkit::heap
