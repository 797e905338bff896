#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>

#include <vmkit/runtime/ports/heap_interface.hpp>

namespace vmkit {

struct past_collection : collection_record {
    memory_usage metaspace_before;
    memory_usage metaspace_after;
};

/// The last collection of each kind, and those that a watcher has yet to hear of. Any thread may use it.
class collection_history {
public:
    /// A watcher that falls further behind loses the oldest.
    static constexpr std::size_t most_unreported = 4096;

    void add(const past_collection& finished) {
        const std::lock_guard lock{mutex_};
        of_kind& kind = kinds_[finished.kind];
        kind.last = finished;
        if (kind.watcher == nullptr) return;
        if (unreported_.size() == most_unreported) unreported_.pop_front();
        unreported_.push_back(finished);
        added_.notify_one();
    }

    std::optional<past_collection> last(std::string_view kind) {
        const std::lock_guard lock{mutex_};
        return kinds_[kind].last;
    }

    /// Names the root of the object that wants to hear of a kind, or null for none. Returns the one before.
    root_cell* exchange_watcher(std::string_view kind, root_cell* watcher) {
        const std::lock_guard lock{mutex_};
        return std::exchange(kinds_[kind].watcher, watcher);
    }

    /// Null if there is none. The caller is running.
    object* watcher_of(std::string_view kind) {
        const std::lock_guard lock{mutex_};
        const root_cell* const watcher = kinds_[kind].watcher;
        return watcher != nullptr ? *watcher : nullptr;
    }

    /// Blocks until there is one. The caller is safe, or not attached.
    past_collection take_unreported() {
        std::unique_lock lock{mutex_};
        added_.wait(lock, [this] { return !unreported_.empty(); });
        past_collection oldest = std::move(unreported_.front());
        unreported_.pop_front();
        return oldest;
    }

private:
    struct of_kind {
        std::optional<past_collection> last;
        root_cell* watcher = nullptr;
    };

    std::mutex mutex_;
    std::condition_variable added_;
    /// By the heap's own names.
    std::map<std::string_view, of_kind> kinds_;
    std::deque<past_collection> unreported_;
};

}  // namespace vmkit
