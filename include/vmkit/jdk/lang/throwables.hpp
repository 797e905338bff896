#pragma once

#include <array>
#include <atomic>
#include <string_view>

#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::jdk {

/// What lets the VM throw when the heap is full.
class throwable_reserve {
public:
    throwable_reserve() = default;

    /// Allocates the reserve. From then on the VM makes its other throwables by running their constructors.
    void prepare(thread& self);
    bool is_prepared() const { return prepared_.load(std::memory_order_acquire); }

    /// For the heap and metaspace it allocates nothing: the first few errors have a stack trace, and after them there
    /// is one shared error for each. Runs no Java code.
    object* out_of_memory_error(thread& self, std::string_view resource);

    void visit_roots(root_visitor visit);

    /// That of -XX:OnOutOfMemoryError, which runs for the first error only.
    std::atomic<bool> has_run_command{false};

private:
    static constexpr std::array<std::string_view, 3> resources{"Java heap space", "Metaspace", "Native memory"};

    object* reserved_error(thread& self, object* shared);

    std::array<root_cell, resources.size()> shared_{};
    std::array<root_cell, 4> with_room_for_trace_{};
    std::atomic<std::size_t> next_with_room_{0};
    std::atomic<bool> prepared_{false};
};

/// Makes a throwable with the constructor that takes a message, or with the one that takes nothing if `message` is
/// null.
object* construct_throwable(thread& self, java_class& type, object* message);

}  // namespace vmkit::jdk
