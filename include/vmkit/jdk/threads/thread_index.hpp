#pragma once

#include <cstdint>
#include <mutex>
#include <unordered_map>

#include <vmkit/runtime/threads/thread_control.hpp>

namespace vmkit::jdk {

/// The live Java threads by Thread.getId, without those of continuations. Any thread may use it. Nothing here collects.
class thread_index {
public:
    /// Throws std::bad_alloc.
    void add(std::int64_t id, thread_control& control) {
        const std::lock_guard guard{mutex_};
        controls_[id] = &control;
    }

    void remove(std::int64_t id) {
        const std::lock_guard guard{mutex_};
        controls_.erase(id);
    }

    /// Null if there is none.
    thread_control* find(std::int64_t id) const {
        const std::lock_guard guard{mutex_};
        const auto found = controls_.find(id);
        return found != controls_.end() ? found->second : nullptr;
    }

private:
    mutable std::mutex mutex_;
    std::unordered_map<std::int64_t, thread_control*> controls_;
};

}  // namespace vmkit::jdk
