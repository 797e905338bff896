#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>

#include <vmkit/runtime/frames/frame.hpp>
#include <vmkit/support/fibonacci_hash.hpp>

namespace vmkit {

/// Whether a frame stands within a `synchronized` method or block. That follows from its position, so locking keeps no
/// count, and it makes no difference whether a compiler has removed the lock.
class lock_survey {
public:
    /// Precedes the first question. Calls take turns.
    void prepare() {
        if (!recently_free_) recently_free_ = std::make_unique<cache>();
    }

    /// True only if the frame holds no lock, and usually then. Never for an entry frame.
    bool is_known_free(frame& asked) const {
        const std::uint64_t key = key_of(asked);
        return place_of(key).load(std::memory_order_relaxed) == key;
    }

    /// For a frame that stands at a call. Never collects.
    bool holds_lock(frame& asked);

    /// The addresses of some methods or code may be used again. The world is stopped.
    void forget();

private:
    static constexpr unsigned cache_bits = 12;
    using cache = std::array<std::atomic<std::uint64_t>, std::size_t{1} << cache_bits>;

    /// Never zero, as an empty place is.
    static std::uint64_t key_of(frame& asked) { return ~std::bit_cast<std::uint64_t>(asked.position()); }

    std::atomic<std::uint64_t>& place_of(std::uint64_t key) const {
        return (*recently_free_)[fibonacci_hash(key, cache_bits)];
    }

    std::unique_ptr<cache> recently_free_;
    std::mutex mutex_;
    std::unordered_map<std::uint64_t, bool> answers_;
};

}  // namespace vmkit
