#pragma once

#include <pthread.h>

#include <shared_mutex>

#include <vmkit/runtime/fwd.hpp>

namespace vmkit::embed {

/// Attaches the host's threads when they first call, and detaches them when they end.
class thread_attacher {
public:
    /// Throws startup_error.
    explicit thread_attacher(runtime& vm);

    /// Makes the calling OS thread a daemon, with the system loader as its context loader. It is safe afterwards.
    thread& attach();

    /// Waits for the threads that are attaching or detaching, which the VM's end would block for ever. Later threads
    /// do neither.
    void close();

private:
    void detach();

    runtime& vm_;
    /// Its destructor runs after those of `thread_local` objects, so these may still call Java.
    pthread_key_t at_thread_end_{};
    std::shared_mutex gate_;
    bool is_closed_ = false;
};

}  // namespace vmkit::embed
