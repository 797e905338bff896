#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <utility>

#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit {

/// Counts the threads whose native code points into the heap. Those whose objects could move take turns with
/// collections. The others pin their objects, which holds up only an allocation that needs those moved.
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

    /// Waits until no thread has a pin, and keeps new ones out.
    class pins_barred {
    public:
        pins_barred(critical_sections& sections, thread& self) : sections_{sections} {
            std::unique_lock lock{sections_.mutex_};
            ++sections_.bars_;
            sections_.wait_safely(self, lock, [this] { return sections_.pinning_ == 0; });
        }
        pins_barred(const pins_barred&) = delete;
        pins_barred& operator=(const pins_barred&) = delete;
        ~pins_barred() {
            const std::lock_guard lock{sections_.mutex_};
            --sections_.bars_;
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
        wait_safely(self, lock, [this, seen = admissions_] { return admissions_ != seen; });
    }

    void leave(thread& self) {
        if (self.critical_depth == 0 || --self.critical_depth != 0) return;
        const std::lock_guard lock{mutex_};
        if (--inside_ == 0) changed_.notify_all();
    }

    /// As `enter` and `leave`, for an object that `is_immovable`.
    void pin(thread& self) {
        if (self.pin_depth++ != 0) return;
        std::unique_lock lock{mutex_};
        // A thread that holds up collections must not wait for one.
        while (bars_ != 0 && self.critical_depth == 0) {
            wait_safely(self, lock, [this] { return bars_ == 0; });
            lock.lock();
        }
        ++pinning_;
    }

    void unpin(thread& self) {
        if (self.pin_depth == 0 || --self.pin_depth != 0) return;
        const std::lock_guard lock{mutex_};
        if (--pinning_ == 0 && bars_ != 0) changed_.notify_all();
    }

    bool has_pins() const {
        const std::lock_guard lock{mutex_};
        return pinning_ != 0;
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
    /// Unlocks before the thread runs again, for which it may have to wait.
    void wait_safely(thread& self, std::unique_lock<std::mutex>& lock, auto condition) {
        const safe_scope safe{self};
        changed_.wait(lock, condition);
        lock.unlock();
    }

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t inside_ = 0;
    std::size_t waiting_ = 0;
    std::size_t pending_collections_ = 0;
    std::uint64_t admissions_ = 0;
    std::size_t pinning_ = 0;
    std::size_t bars_ = 0;
};

}  // namespace vmkit
