#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <utility>

#include <vmkit/embed/errors.hpp>

namespace vmkit::embed {

/// Those who wait for something of the VM, and would wait for ever once it has closed.
class close_listeners {
public:
    /// Throws closed_error.
    void add(const void* key, std::function<void()> listener) {
        const std::lock_guard lock{mutex_};
        if (is_closed_) throw closed_error{};
        listeners_.emplace(key, std::move(listener));
    }

    /// The listener may still be called if the VM is closing.
    void remove(const void* key) {
        const std::lock_guard lock{mutex_};
        listeners_.erase(key);
    }

    /// Java still runs, and the thread is safe.
    void close() {
        std::unique_lock lock{mutex_};
        is_closed_ = true;
        const auto told = std::exchange(listeners_, {});
        lock.unlock();
        for (const auto& each : told) each.second();
    }

private:
    std::mutex mutex_;
    std::map<const void*, std::function<void()>> listeners_;
    bool is_closed_ = false;
};

}  // namespace vmkit::embed
