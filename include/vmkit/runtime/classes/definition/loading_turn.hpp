#pragma once

#include <algorithm>
#include <mutex>
#include <string_view>
#include <vector>

#include <vmkit/runtime/classes/linking/linking_state.hpp>
#include <vmkit/runtime/classes/loader.hpp>
#include <vmkit/runtime/exceptions.hpp>
#include <vmkit/runtime/locks/monitors.hpp>

namespace vmkit::classes {

/// A loader that is not parallel capable is asked for a name by one thread at a time. Its monitor does not see to that
/// if the loader waits on it, as some do to avoid deadlocks. Taking the turn throws ClassCircularityError if the thread
/// would wait for itself.
class loading_turn {
public:
    loading_turn(thread& self, const loader& asked, std::string_view name)
        : self_{self}, state_{linking_of(self)}, request_{&self, &asked, name} {}
    loading_turn(const loading_turn&) = delete;
    loading_turn& operator=(const loading_turn&) = delete;
    ~loading_turn() {
        if (request_.asked->is_parallel_capable()) return;
        const std::lock_guard lock{state_.progress_mutex};
        std::erase(state_.requests, &request_);
        state_.progress.notify_all();
    }

    /// The caller has a `loader_lock`.
    void take() {
        if (request_.asked->is_parallel_capable()) return;
        std::unique_lock lock{state_.progress_mutex};
        const bool is_circular = leads_to_self();
        if (!is_circular) state_.requests.push_back(&request_);
        if (try_take()) return;
        lock.unlock();
        if (is_circular) throw_new(self_, "java/lang/ClassCircularityError", request_.name);
        wait_unlocked();
    }

private:
    using request = linking_state::loading_request;

    const request* find(auto matches) const {
        const auto found = std::find_if(state_.requests.begin(), state_.requests.end(), matches);
        return found != state_.requests.end() ? *found : nullptr;
    }

    const request* ahead_of(const request& waiting) const {
        return find([&](const request* each) {
            return each->has_turn && each->asked == waiting.asked && each->name == waiting.name;
        });
    }

    bool try_take() { return request_.has_turn = ahead_of(request_) == nullptr; }

    bool leads_to_self() const {
        for (const request* waiting = &request_; waiting != nullptr;) {
            const request* const ahead = ahead_of(*waiting);
            if (ahead == nullptr) return false;
            if (ahead->asker == &self_) return true;
            waiting = find([&](const request* each) { return !each->has_turn && each->asker == ahead->asker; });
        }
        return false;
    }

    /// The thread that has the turn may be waiting on the loader for good, and needs its monitor to go on.
    void wait_unlocked() {
        const loader& asked = *request_.asked;
        notify_all(self_, asked.java_object());
        unsigned entries = 0;
        for (; holds_monitor(self_, asked.java_object()); ++entries) exit_monitor(self_, asked.java_object());
        state_.wait_until(self_, [this] { return try_take(); });
        for (; entries != 0; --entries) enter_monitor(self_, asked.java_object());
    }

    thread& self_;
    linking_state& state_;
    request request_;
};

}  // namespace vmkit::classes
