#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include <vmkit/observe/concept.hpp>

namespace example {

/// Warns of each collection that takes longer than a frame at 60 Hz, and keeps totals for the host to read.
/// It needs no lock, since a collection is told while the VM stands still.
struct pause_watch {
    static constexpr std::chrono::milliseconds budget{16};

    void on_collection(const vmkit::observe::collection& event) {
        const std::chrono::nanoseconds pause = event.time.duration();
        ++collections;
        promoted += event.promoted;
        longest = std::max(longest, pause);
        if (pause <= budget) return;
        std::fprintf(stderr, "collection %zu took %ld ms, and left %zu KiB\n", collections,
                     std::chrono::duration_cast<std::chrono::milliseconds>(pause).count(), event.used_after / 1024);
    }

    std::size_t collections = 0;
    std::size_t promoted = 0;
    std::chrono::nanoseconds longest{};
};

/// Estimates how many bytes each line of source allocates. Samples come on many threads at once, so it needs a lock.
class allocation_sites {
public:
    void on_allocation_sample(const vmkit::observe::allocation_sample& event) {
        if (event.stack.frames.empty()) return;
        const vmkit::observe::stack_frame& newest = event.stack.frames.front();
        const std::scoped_lock alone{mutex_};
        bytes_[{newest.method.text(), newest.line()}] += event.weight;
    }

    /// By method and line.
    auto bytes() const {
        const std::scoped_lock alone{mutex_};
        return bytes_;
    }

private:
    mutable std::mutex mutex_;
    std::map<std::pair<std::string, int>, std::uint64_t> bytes_;
};

}  // namespace example
