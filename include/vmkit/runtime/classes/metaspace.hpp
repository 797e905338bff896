#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <mutex>
#include <new>

#include <vmkit/runtime/ports/heap_interface.hpp>
#include <vmkit/support/free_ranges.hpp>
#include <vmkit/support/gauge.hpp>
#include <vmkit/support/mapping.hpp>

namespace vmkit {

/// Becomes "OutOfMemoryError: Metaspace" at the runtime's boundary.
struct metaspace_exhausted : std::bad_alloc {
    const char* what() const noexcept override { return "Metaspace"; }
};

/// The memory in the low window from which all metadata comes, handed out to arenas in chunks. Any thread may use it.
/// Its cap, -XX:MaxMetaspaceSize, is for the bytes that count: all but those that are `exempt`, because HotSpot keeps
/// their like outside its metaspace. So a cap that was chosen for HotSpot suits.
class metaspace {
public:
    /// The kernel's MAP_32BIT window is 1 GiB, and the code cache lies there too.
    static constexpr std::size_t reservation = 640 * mebibyte;
    static constexpr std::size_t granule = 256;

    /// `cap` bounds the bytes that count, and `threshold` is where the first collection falls due; 0 means the default.
    /// Throws startup_error if the system refuses the reservation.
    explicit metaspace(std::size_t cap = 0, std::size_t threshold = 0);

    /// A zeroed chunk of at least `size` bytes, or `metaspace_exhausted`.
    address_range allocate(std::size_t size);
    /// Takes back chunks, or whole granules of them, and gives each page that is now free to the system.
    void release(address_range chunk);

    /// Stops counting some bytes that are in use. They must be counted again before they are released.
    void exempt(std::size_t size) { counted_ -= size; }
    void count_again(std::size_t size) { counted_ += size; }

    /// Whether classes should be unloaded before `size` more bytes are taken.
    bool wants_collection(std::size_t size) const {
        return used() + size > threshold_.load() || counted() + size > counted_threshold_.load();
    }
    /// Sets the next threshold from what survived.
    void adapt_threshold();

    address begin() const { return memory_.range().begin; }
    std::size_t counted() const { return std::min(counted_.load(), cap_); }
    std::size_t used() const { return used_.now(); }
    gauge_reading usage_and_peak() const { return used_.read(); }
    /// Of the bytes that count.
    memory_usage usage() const {
        const std::size_t now = counted();
        return {0, now, std::min(align_up(now, page_size), cap_), cap_};
    }

private:
    mapping memory_;
    const std::size_t cap_;
    const std::size_t least_threshold_;
    std::atomic<std::size_t> threshold_{0};
    std::atomic<std::size_t> counted_threshold_{0};
    gauge used_;
    std::atomic<std::size_t> counted_{0};

    std::mutex mutex_;
    free_ranges free_;
};

}  // namespace vmkit
