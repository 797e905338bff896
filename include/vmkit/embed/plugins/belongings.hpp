#pragma once

#include <string>

#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::embed::plugins {

/// Tells what is one version's. The caller is running, and keeps the loader alive. Nothing here collects.
class belongings {
public:
    belongings(thread& self, object* class_loader);

    /// Its classes, their instances and arrays, and the throwables that have any of these in their traces or causes.
    bool has(const object* candidate) const;

    // `asked` is the caller, or stopped.

    bool has_frame_on(const thread& asked) const;
    /// Whether the thread is in a call from the host that runs the version's code, or holds one of these to do so.
    bool is_used_by(const thread& asked) const;

    /// Makes the handles to these and to the loader stale. The world is stopped.
    void revoke_handles(const std::string& why) const;

private:
    bool has_directly(const object* candidate) const;
    bool is_mentioned_by(const object* throwable) const;

    thread& self_;
    const loader& loader_;
};

}  // namespace vmkit::embed::plugins
