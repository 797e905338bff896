#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

namespace vmkit::embed {

struct overload;

/// The overloads that calls by name have chosen. It keeps no class alive: keys and answers name classes by address, so
/// it forgets them all whenever the count of unloaded classes has changed. Any running thread may use it.
class overload_cache {
public:
    std::shared_ptr<const overload> find(const std::string& key, std::uint64_t unloaded_classes) {
        const std::lock_guard guard{mutex_};
        forget_if_outdated(unloaded_classes);
        const auto found = choices_.find(key);
        return found == choices_.end() ? nullptr : found->second;
    }

    void add(std::string key, std::shared_ptr<const overload> chosen, std::uint64_t unloaded_classes) {
        const std::lock_guard guard{mutex_};
        forget_if_outdated(unloaded_classes);
        choices_.emplace(std::move(key), std::move(chosen));
    }

private:
    void forget_if_outdated(std::uint64_t unloaded_classes) {
        if (std::exchange(unloaded_classes_, unloaded_classes) != unloaded_classes) choices_.clear();
    }

    std::mutex mutex_;
    std::unordered_map<std::string, std::shared_ptr<const overload>> choices_;
    std::uint64_t unloaded_classes_ = 0;
};

}  // namespace vmkit::embed
