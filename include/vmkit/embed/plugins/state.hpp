#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <vmkit/embed/plugins/call_gate.hpp>
#include <vmkit/embed/plugins/retired_version.hpp>
#include <vmkit/embed/plugins/settings.hpp>
#include <vmkit/loading/plan.hpp>

namespace vmkit::embed::plugins {

using planner = std::function<loading::loader_plan()>;

/// A function that is found again in each version.
class follower {
public:
    follower() = default;
    follower(const follower&) = delete;
    follower& operator=(const follower&) = delete;
    virtual ~follower() = default;

    /// Finds it in `next`, and returns its class. Throws lookup_error, or what loading and linking throw.
    virtual class_ref prepare(const plugin_version& next) = 0;
    /// What the calls that are running use.
    virtual std::shared_ptr<const void> in_use() const = 0;
    /// Has calls go to what was prepared.
    virtual void switch_over() noexcept = 0;
};

/// What a plug-in and its functions share. The version changes only while the world is stopped.
class state {
public:
    /// It has no version yet.
    state(thread& self, plugin_settings chosen);

    const std::string& name() const { return settings_.name; }

    /// With an empty planner, the last one that worked serves again.
    retired_version load(planner chosen);
    retired_version unload();
    /// Unloads even where `unload` cannot wait for the running calls, and does nothing once the VM has closed.
    void abandon() noexcept;

    /// Within a `call`.
    void add(const std::shared_ptr<follower>& added);

private:
    friend class call;

    struct followers {
        std::vector<std::shared_ptr<follower>> alive;
        std::uint64_t ever_added = 0;
    };

    void refuse_own_call(thread& self, std::string_view verb) const;
    deadline end_of_grace() const;
    std::string why_stale(std::string_view event) const;

    plugin_version open(const planner& chosen) const;
    followers prepare(thread& self, const plugin_version& next, bool runs_set_up);
    retired_version replace(thread& self, const plugin_version& next, followers prepared);
    void discard(thread& self, const plugin_version& dropped, std::string_view event) const;

    runtime& vm_;
    const plugin_settings settings_;
    /// Whoever has the gate's turn may use it.
    planner planner_;
    /// Empty while it is unloaded.
    plugin_version version_;
    call_gate gate_;
    const std::uint32_t context_loader_offset_;

    /// Its holders are running, and reach no safepoint.
    std::mutex followers_mutex_;
    std::vector<std::weak_ptr<follower>> followers_;
    std::uint64_t followers_ever_added_ = 0;
};

/// Makes a loader the running thread's context loader for a while.
class context_loader_scope {
public:
    /// `offset` is that of Thread.contextClassLoader.
    context_loader_scope(thread& self, std::uint32_t offset, object* class_loader);
    ~context_loader_scope();

private:
    thread& self_;
    const std::uint32_t offset_;
    const rooted earlier_;
};

/// The scope of one call of a plug-in, within which its version stays. It is an `entry`. Throws stale_error if the
/// plug-in is unloaded.
class call {
public:
    explicit call(state& called);

    thread& self() const { return inside_; }
    const plugin_version& version() const { return called_.version_; }

private:
    object* class_loader() const;

    state& called_;
    const entry inside_;
    call_gate::pass pass_;
    const context_loader_scope context_;
};

}  // namespace vmkit::embed::plugins
