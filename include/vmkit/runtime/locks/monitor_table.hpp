#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include <vmkit/runtime/locks/lock_word.hpp>
#include <vmkit/runtime/locks/monitor.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/support/mapping.hpp>

namespace vmkit {

/// The monitors of inflated locks, by the index in a status word. Any running thread may use it; nothing collects.
class monitor_table {
public:
    static constexpr std::uint32_t chunk_size = 1U << 16;

    /// The monitor that an inflated status word names.
    monitor& named_by(std::uint32_t word) const { return at(status::payload_of(word)); }
    /// For machine code that does the same.
    const mapping* chunks() const { return chunks_.data(); }

    /// The object's monitor. If it has none yet, a new one takes over its thin lock or its hash.
    /// Throws std::bad_alloc.
    monitor& inflate(object* target);

    /// The `lock_id` of the thread that holds the object's lock, or zero.
    std::uint32_t owner_of(const object* target) const;

    /// The monitors that a thread holds.
    std::vector<monitor*> owned_by(std::uint32_t lock_id);

    /// Whether so many were made that it pays to stop the world for `deflate_idle`.
    bool is_crowded() const { return is_crowded_.load(std::memory_order_relaxed); }

    // While the world is stopped:

    /// Gives each idle monitor's object its plain status word back, so that the object can die.
    void deflate_idle();
    void visit_roots(root_visitor visit);
    std::size_t size() const { return in_use_.size(); }

private:
    static constexpr std::size_t least_crowd = chunk_size;

    monitor& at(std::uint32_t index) const {
        return pointer_at<monitor>(chunks_[index / chunk_size].range().begin)[index % chunk_size];
    }
    /// The mutex is held.
    std::uint32_t allocate();

    std::array<mapping, (status::max_payload + 1) / chunk_size> chunks_;
    std::mutex mutex_;
    std::vector<std::uint32_t> in_use_;
    std::vector<std::uint32_t> free_;
    std::size_t crowd_ = least_crowd;
    std::atomic<bool> is_crowded_{false};
};

}  // namespace vmkit
