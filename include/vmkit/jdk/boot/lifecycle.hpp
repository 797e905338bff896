#pragma once

#include <jni.h>

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>

#include <vmkit/jdk/management/state.hpp>
#include <vmkit/jdk/releases/library17.hpp>
#include <vmkit/jdk/threads/thread_census.hpp>
#include <vmkit/jdk/threads/thread_index.hpp>

namespace vmkit::jdk {

class exit_listeners;

class continuation_thread;

enum class life_stage : std::uint8_t { booting, running, shutting_down, ended };

/// What lasts from a VM's boot to its end. Daemon threads outlive that end, blocked, so a runtime that has begun to
/// boot is never destroyed.
class lifecycle {
public:
    explicit lifecycle(library17& owner) : vm{owner.vm} {}

    runtime& vm;
    /// A JavaVM* is the address of this member.
    JavaVM java_vm{};
    std::atomic<life_stage> stage{life_stage::booting};
    const std::chrono::system_clock::time_point started = std::chrono::system_clock::now();
    /// False if JNI_CreateJavaVM made the VM. Then the process's exit and its signals are Java's.
    bool is_guest = true;
    /// Never null.
    std::shared_ptr<exit_listeners> exits;
    thread_census census;
    thread_index by_id;
    management::state beans;
    /// Those whose continuations have ended, in a list.
    continuation_thread* spare_threads = nullptr;
    std::mutex spare_threads_mutex;
    /// Whether a continuation has ever been given a Thread.
    std::atomic<bool> has_own_threads{false};

    /// Global handles.
    root_cell* system_group = nullptr;
    root_cell* main_group = nullptr;
    /// Initialised, and with its array class.
    java_class* thread_class = nullptr;
    /// SoftReference.clock.
    const field* soft_reference_clock = nullptr;
};

inline lifecycle& lifecycle_of(const runtime& vm) { return *static_cast<library17&>(*vm.jdk).life; }

}  // namespace vmkit::jdk
