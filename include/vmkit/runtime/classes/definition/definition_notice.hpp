#pragma once

#include <algorithm>
#include <mutex>
#include <string_view>
#include <vector>

#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/exceptions.hpp>

namespace vmkit::classes {

/// Announces a definition to this thread, which may come round to it again, and to those that race for the same one.
class definition_notice {
public:
    definition_notice(thread& self, const loader& defining, std::string_view name)
        : self_{self}, state_{linking_of(self)}, entry_{&self, &defining, name} {
        std::unique_lock lock{state_.progress_mutex};
        if (any_for(name, [this](const auto& other) { return other.definer == &self_; })) refuse(lock, name);
        state_.definitions.push_back(&entry_);
    }
    definition_notice(const definition_notice&) = delete;
    definition_notice& operator=(const definition_notice&) = delete;
    ~definition_notice() {
        const std::lock_guard lock{state_.progress_mutex};
        std::erase(state_.definitions, &entry_);
        state_.progress.notify_all();
    }

    /// Throws if the supertype cannot be defined before a class that this thread is defining. Other threads may be
    /// defining the classes between the two, and would wait for this one's locks for ever.
    void await_supertype(std::string_view name) {
        std::unique_lock lock{state_.progress_mutex};
        if (leads_to_self(name)) refuse(lock, name);
        entry_.awaited = name;
    }

    /// Waits until no other thread is finishing a class of this name, and then makes the others wait.
    void claim() {
        state_.wait_until(self_, [this] {
            entry_.awaited = {};
            return entry_.is_claimed = !any_for(entry_.name, [](const auto& other) { return other.is_claimed; });
        });
    }

private:
    [[noreturn]] void refuse(std::unique_lock<std::mutex>& lock, std::string_view name) const {
        lock.unlock();
        throw_new(self_, "java/lang/ClassCircularityError", name);
    }

    bool leads_to_self(std::string_view supertype) const {
        std::vector<std::string_view> needed{supertype};
        for (std::size_t next = 0; next < needed.size(); ++next) {
            for (const auto* const other : state_.definitions) {
                if (other->defining != entry_.defining || other->name != needed[next]) continue;
                if (other->definer == &self_) return true;
                if (std::ranges::count(needed, other->awaited) == 0) needed.push_back(other->awaited);
            }
        }
        return false;
    }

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
