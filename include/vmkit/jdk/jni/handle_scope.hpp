#pragma once

#include <cstddef>
#include <utility>

#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk::jni {

/// Frees the local references that are made during its life, with any local frames that were left open.
class handle_scope {
public:
    explicit handle_scope(thread& self)
        : handles_{*self.handles},
          outer_{handles_.push_scope()},
          outer_frames_{std::exchange(handles_.frames_of_callers, handles_.frames.size())} {}
    handle_scope(const handle_scope&) = delete;
    handle_scope& operator=(const handle_scope&) = delete;
    ~handle_scope() {
        while (handles_.frames.size() > handles_.frames_of_callers) handles_.frames.pop_back();
        handles_.frames_of_callers = outer_frames_;
        handles_.pop_scope(outer_);
    }

private:
    local_handles& handles_;
    local_handles::mark outer_;
    std::size_t outer_frames_;
};

}  // namespace vmkit::jdk::jni
