#pragma once

#include <algorithm>
#include <mutex>
#include <string_view>
#include <vector>

#include <vmkit/runtime/classes/linking_state.hpp>
#include <vmkit/runtime/exceptions.hpp>

namespace vmkit::classes {

/// Announces a definition to this thread, which may come round to it again, and to those that race for the same one.
class definition_notice {
public:
    definition_notice(thread& self, const loader& defining, std::string_view name)
        : self_{self}, state_{linking_of(self)}, entry_{&self, &defining, name} {
        check_circularity(name);
        const std::lock_guard lock{state_.progress_mutex};
        state_.definitions.push_back(&entry_);
    }
    definition_notice(const definition_notice&) = delete;
    definition_notice& operator=(const definition_notice&) = delete;
    ~definition_notice() {
        const std::lock_guard lock{state_.progress_mutex};
        std::erase(state_.definitions, &entry_);
        state_.progress.notify_all();
    }

    /// Throws if this thread is in the middle of defining a class of that name in the same loader.
    void check_circularity(std::string_view name) const {
        std::unique_lock lock{state_.progress_mutex};
        const bool is_circular = any_for(name, [this](const auto& other) { return other.definer == &self_; });
        lock.unlock();
        if (is_circular) throw_new(self_, "java/lang/ClassCircularityError", name);
    }

    /// Waits until no other thread is finishing a class of this name, and then makes the others wait.
    void claim() {
        state_.wait_until(self_, [this] {
            return entry_.is_claimed = !any_for(entry_.name, [](const auto& other) { return other.is_claimed; });
        });
    }

private:
    template <class Predicate>
    bool any_for(std::string_view name, Predicate holds) const {
        return std::any_of(state_.definitions.begin(), state_.definitions.end(), [&](const auto* other) {
            return other->defining == entry_.defining && other->name == name && holds(*other);
        });
    }

    thread& self_;
    linking_state& state_;
    linking_state::definition_in_progress entry_;
};

}  // namespace vmkit::classes
