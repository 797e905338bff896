#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <vmkit/jdk/kit_loader/memory_file.hpp>
#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/loading/plan.hpp>
#include <vmkit/runtime/objects/objects.hpp>

namespace vmkit::jdk::kit_loader {

/// Whom a loader asks. It holds until the loader dies.
struct delegation_rules {
    decltype(loading::loader_plan::order_of) order_of{};
    std::optional<std::vector<std::string>> shared_packages{};
    bool is_system = false;
};

/// What a loader reads from. It goes when the loader is closed, and the last read has ended.
struct open_sources {
    std::vector<loading::place> places;
    std::vector<memory_file> jar_copies;
};

/// The C++ side of one loader.
struct loader_state {
    std::shared_ptr<const delegation_rules> rules;
    /// Null once the loader is closed.
    std::shared_ptr<const open_sources> sources;
    /// A weak global handle of its VmkitPlaces.
    root_cell* places = nullptr;
};

/// Java objects and URLs know a loader's state by a number, which is never used again, so none of them can dangle.
/// Any running thread may use it. Nothing here collects, and nothing of the user's is destroyed under the lock.
class registry {
public:
    /// Both are settled during the boot. The loader is a strong global handle.
    std::optional<loading::loader_plan> system_plan;
    bool has_system_loader = false;
    root_cell* system_loader = nullptr;

    std::int64_t new_id() {
        const std::lock_guard lock{mutex_};
        return ++last_id_;
    }

    void add(std::int64_t id, loader_state state) {
        const std::lock_guard lock{mutex_};
        states_.emplace(id, std::move(state));
    }

    /// Empty if there is no such loader any more.
    loader_state find(std::int64_t id) const {
        const std::lock_guard lock{mutex_};
        const auto found = states_.find(id);
        return found != states_.end() ? found->second : loader_state{};
    }

    /// Null if it has died.
    object* places_of(thread& self, std::int64_t id) const {
        const std::lock_guard lock{mutex_};
        const auto found = states_.find(id);
        return found != states_.end() ? load_weak_root(self, *found->second.places) : nullptr;
    }

    std::shared_ptr<const open_sources> take_sources(std::int64_t id) {
        const std::lock_guard lock{mutex_};
        const auto found = states_.find(id);
        return found != states_.end() ? std::move(found->second.sources) : nullptr;
    }

    loader_state take(std::int64_t id) {
        const std::lock_guard lock{mutex_};
        auto taken = states_.extract(id);
        return taken ? std::move(taken.mapped()) : loader_state{};
    }

private:
    mutable std::mutex mutex_;
    std::map<std::int64_t, loader_state> states_;
    std::int64_t last_id_ = 0;
};

inline registry& registry_of(const runtime& vm) { return *static_cast<library17&>(*vm.jdk).kit_loaders; }

}  // namespace vmkit::jdk::kit_loader
