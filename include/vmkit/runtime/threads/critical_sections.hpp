#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>

#include <vmkit/runtime/safepoint.hpp>

namespace vmkit {

/// Counts the threads whose native code points into objects that could move. They and collections take turns.
class critical_sections {
public:
    /// Keeps new threads out until a collection has run.
    class pending_collection {
    public:
        explicit pending_collection(critical_sections& sections) : sections_{sections} {
            const std::lock_guard lock{sections_.mutex_};
            ++sections_.pending_collections_;
        }
        pending_collection(const pending_collection&) = delete;
        pending_collection& operator=(const pending_collection&) = delete;
        /// Lets in all who waited, whatever else is pending, or threads that collect in a loop would starve them.
        ~pending_collection() {
            const std::lock_guard lock{sections_.mutex_};
            --sections_.pending_collections_;
            sections_.inside_ += std::exchange(sections_.waiting_, 0);
            ++sections_.admissions_;
            sections_.changed_.notify_all();
        }

    private:
        critical_sections& sections_;
    };

    /// Objects may move during the call, and then none does until `leave`. Sections nest. The thread is running.
    void enter(thread& self) {
        if (self.critical_depth++ != 0) return;
        std::unique_lock lock{mutex_};
        if (pending_collections_ == 0) {
            ++inside_;
            return;
        }
        ++waiting_;
        const safe_scope safe{self};
        changed_.wait(lock, [this, seen = admissions_] { return admissions_ != seen; });
        lock.unlock();  // Before the thread runs again, for which it may have to wait.
    }

    void leave(thread& self) {
        if (self.critical_depth == 0 || --self.critical_depth != 0) return;
        const std::lock_guard lock{mutex_};
        if (--inside_ == 0) changed_.notify_all();
    }

    bool is_empty() const {
        const std::lock_guard lock{mutex_};
        return inside_ == 0;
    }

    void await_empty() {
        std::unique_lock lock{mutex_};
        changed_.wait(lock, [this] { return inside_ == 0; });
    }

private:
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t inside_ = 0;
    std::size_t waiting_ = 0;
    std::size_t pending_collections_ = 0;
    std::uint64_t admissions_ = 0;
};

}  // namespace vmkit
