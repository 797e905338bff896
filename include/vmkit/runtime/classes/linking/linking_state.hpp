#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <vmkit/runtime/cancellation/closing.hpp>
#include <vmkit/runtime/classes/definition/class_registry.hpp>
#include <vmkit/runtime/classes/linking/loader_constraints.hpp>
#include <vmkit/runtime/runtime.hpp>
#include <vmkit/runtime/threads/safepoint.hpp>

namespace vmkit {

/// No thread collects, polls or calls Java while it holds one of these mutexes.
struct linking_state {
    /// A class that a thread is in the middle of defining.
    struct definition_in_progress {
        const thread* definer;
        const loader* defining;
        std::string_view name;
        /// The supertype that it is loading, if any.
        std::string_view awaited{};
        /// Its supertypes are loaded, and other threads that define the same class wait for this one.
        bool is_claimed = false;
    };

    /// A name that a thread asks of a loader which is not parallel capable: see `loading_turn`.
    struct loading_request {
        const thread* asker;
        const loader* asked;
        std::string_view name;
        bool has_turn = false;
    };

    /// Guards `definitions`, `requests`, and the states and initialising threads of all classes.
    std::mutex progress_mutex;
    std::condition_variable progress;
    std::vector<definition_in_progress*> definitions;
    std::vector<loading_request*> requests;

    /// Makes the writers of type caches, selectors and `linkers` take turns.
    std::mutex cache_mutex;
    /// By name and descriptor.
    std::map<std::string, method*> linkers;
    /// What a type cache starts with.
    low_ptr<std::atomic<type_cache::entry>> empty_cache;

    classes::loader_constraints constraints;

    /// Calls `attempt` under `progress_mutex` until it succeeds. Collections may run between attempts.
    template <class Attempt>
    void wait_until(thread& self, Attempt attempt) {
        if (const std::lock_guard lock{progress_mutex}; attempt()) return;
        bool has_succeeded = false;
        {
            const safe_scope blocked{self};
            std::unique_lock lock{progress_mutex};
            progress.wait(lock, [&] { return (has_succeeded = attempt()) || is_closed(self.vm); });
        }
        if (!has_succeeded) leave_closed_vm(self);
    }
};

namespace classes {

inline linking_state& linking_of(const thread& self) { return self.vm.classes->linking(); }

}  // namespace classes

}  // namespace vmkit
