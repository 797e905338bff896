#pragma once

#include <map>
#include <vector>

#include <vmkit/heap/buffers.hpp>
#include <vmkit/heap/side_table.hpp>
#include <vmkit/support/free_ranges.hpp>

namespace vmkit::heap {

/// A space for objects too large to be worth moving. Each has pages of its own, taken from the high end of the range.
///
/// Marks stay until `clear_marks`. So an object is young until its first collection, and a collection of the young
/// generation can free it by tracing and sweeping with no more ado.
class large_objects {
public:
    explicit large_objects(address_range range);

    /// An empty grant if there is no room at or above `floor`.
    grant allocate(std::size_t size, address floor);

    /// Holds every object. It grows downwards.
    address_range extent() const { return extent_; }
    std::size_t used() const { return used_; }

    /// Returns whether it was unmarked. Several threads may mark at once.
    bool mark(const object* large) {
        const std::atomic_ref marked{marks_[address_of(large)]};
        return !marked.load(std::memory_order_relaxed) && !marked.exchange(true);
    }
    bool is_marked(const object* large) const { return marks_[address_of(large)]; }
    void clear_marks();

    /// Frees the unmarked objects. Up to `keep` bytes of their memory stay with the process, for the next ones.
    void sweep(std::size_t keep);

    /// The object whose pages include `where`, or null.
    object* object_at(address where) const;

    /// Calls `visit(address)` for each marked object that may overlap `window`.
    template <class Visit>
    void for_each_marked(address_range window, Visit visit) const {
        auto next = ends_.upper_bound(window.begin);
        if (next != ends_.begin()) --next;
        for (; next != ends_.end() && next->first < window.end; ++next) {
            if (marks_[next->first]) visit(next->first);
        }
    }

private:
    /// Gives at least `bytes` of kept memory back to the system, or all that there is.
    void release_kept(std::size_t bytes);
    void release(address_range pages);

    address_range range_;
    address_range extent_;
    std::size_t used_ = 0;
    std::map<address, address> ends_;
    side_table<bool, 12> marks_;
    /// The objects that were unmarked at some time since the last sweep.
    std::vector<address> unswept_;
    free_ranges released_;
    free_ranges kept_;
};

}  // namespace vmkit::heap
