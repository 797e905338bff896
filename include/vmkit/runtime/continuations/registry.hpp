#pragma once

#include <atomic>
#include <cstdint>
#include <memory_resource>
#include <mutex>
#include <unordered_set>

#include <vmkit/runtime/continuations/lock_survey.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit {

class continuation;

/// All continuations, as roots. One is *settled* once a collection has seen that it holds nothing young, and until it
/// runs again. Only full collections look at those.
class continuation_registry {
public:
    explicit continuation_registry(runtime& owner) : vm_{owner} {}

    // From any OS thread, attached or not. They wait while a collection visits the roots.

    void add(continuation& added);
    void remove(continuation& removed);
    /// How many the next young collection will look at.
    std::size_t unsettled_count();

    /// There are so many that their memory matters more than the time to copy one.
    bool is_crowded() const { return count_.load(std::memory_order_relaxed) > 4096; }

    /// It is about to change. The caller is running.
    void unsettle(continuation& changing);
    /// Changes whenever optimised code becomes invalid. The caller is running.
    std::uint32_t invalidations() const { return invalidations_; }

    // While the world is stopped:

    void note_invalidation() { ++invalidations_; }
    void visit_roots(root_scope scope, address_range young, root_visitor visit);
    /// Visits once each position at which a saved frame stands, and some at which one has stood since the last whole
    /// collection. The code at all of them must be kept.
    void for_each_position(function_ref<void(frame::frame_position)> visit);

    lock_survey locks;

private:
    continuation*& list_of(const continuation& member);
    void link(continuation& member);
    void unlink(continuation& member);
    void set_settled(continuation& member, bool is_settled);
    void note_positions(continuation& member);
    /// Returns whether it holds anything young afterwards.
    bool visit_member(continuation& member, root_visitor visit);

    runtime& vm_;
    std::uint32_t invalidations_ = 0;

    std::mutex mutex_;
    std::atomic<std::size_t> count_{0};
    continuation* unsettled_ = nullptr;
    continuation* settled_ = nullptr;
    /// As of the last young collection.
    address_range young_;
    /// Collections add to the set, and should ask the system for memory seldom.
    std::pmr::unsynchronized_pool_resource position_memory_;
    std::pmr::unordered_set<std::uint64_t> positions_{&position_memory_};
};

}  // namespace vmkit
