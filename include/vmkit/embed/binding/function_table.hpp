#pragma once

#include <atomic>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include <vmkit/embed/binding/bound_function.hpp>
#include <vmkit/embed/binding/destructor_thread.hpp>
#include <vmkit/embed/core/capture.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit::embed {

/// Owns the bound functions, and decides when each is destroyed.
///
/// A function lives as long as its *anchor*, a Java array. The handles that it has captured are not roots, or one that
/// has captured its own class, or an object that holds it, could never die. The anchor holds their objects instead.
///
/// A destructor may use those handles, so a collection that finds the anchor dead revives their objects, as it does for
/// a finalizer. They may lead to other dead anchors, whose functions that destructor may call. So the functions that
/// died in one collection, a *cohort*, are destroyed in order: each collection takes those that stay dead when the
/// cohort's captures are revived. Once none does, the rest are held by cycles, and are destroyed in any order.
class function_table {
public:
    explicit function_table(runtime& vm) : destructors_{vm} {}

    /// The anchor has an element for each of `captured`. The thread is running. Never collects.
    void add(thread& self, std::unique_ptr<bound_function> function, object* anchor,
             std::span<const root* const> captured);

    // The steps of a collection, while the world is stopped. None allocates.

    /// Has the anchors let go of what their functions no longer hold.
    void drop_lost_captures(thread& self);
    void revive_captures(const trace_in_progress& trace);
    void sweep(survivor_lookup survivor);
    bool has_captures() const;
    /// Passes the closures of dead functions to the `destructor_thread`. Their handles are roots from then on.
    void retire_dead();

    /// Waits up to a second. Returns whether destructors have let go of what the last collection had to keep.
    bool await_destructors() const;

private:
    struct entry {
        std::unique_ptr<bound_function> function;
        std::vector<capture> captures;
        /// 0 until it is first found dead.
        std::uint64_t cohort = 0;
        /// Its closure is to be destroyed although its anchor lives.
        bool is_condemned = false;
    };
    using entry_list = std::list<entry>;

    static bool is_dead(const entry& asked, const trace_in_progress& trace);
    static void revive_cohort(entry_list::iterator first, entry_list::iterator last, const trace_in_progress& trace);

    std::mutex mutex_;
    /// Those that have a cohort come first, from the oldest: what died earlier may refer to what died later.
    entry_list entries_;
    std::uint64_t newest_cohort_ = 0;
    /// Whether the last collection retired a function that had captures.
    std::atomic<bool> has_retired_captures_{false};
    destructor_thread destructors_;
};

}  // namespace vmkit::embed
