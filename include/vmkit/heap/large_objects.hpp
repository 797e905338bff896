#pragma once

#include <map>
#include <memory_resource>
#include <vector>

#include <vmkit/heap/buffers.hpp>
#include <vmkit/heap/side_table.hpp>
#include <vmkit/support/free_ranges.hpp>

namespace vmkit::heap {

/// A space for objects too large to be worth moving often. Each has pages of its own, taken from the high end of the
/// range. They stay there unless the collector compacts them.
///
/// Marks stay until `clear_marks`. So an object is young until its first collection, and a collection of the young
/// generation can free it by tracing and sweeping with no more ado.
class large_objects {
public:
    explicit large_objects(address_range range);

    /// An empty grant if there is no room at or above `floor`.
    grant allocate(std::size_t size, address floor);
    /// False if it may take compacting for `allocate` to succeed.
    bool has_room_for(std::size_t size, address floor) const;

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
    std::size_t kept() const { return kept_bytes_; }
    /// Gives kept memory back to the system, until at most `bytes` of it are left.
    void keep_at_most(std::size_t bytes);

    /// After a sweep: chooses new places for the objects, side by side at the high end. The caller then updates the
    /// references to them, and calls `compact` to move them there.
    void plan_compaction();
    object* destination_of(const object* large) const {
        return pointer_at<object>(objects_.find(address_of(large))->second.destination);
    }
    void compact();

    /// The object whose pages include `where`, or null.
    object* object_at(address where) const;

    /// Calls `visit(address)` for each marked object that may overlap `window`.
    template <class Visit>
    void for_each_marked(address_range window, Visit visit) const {
        auto next = objects_.upper_bound(window.begin);
        if (next != objects_.begin()) --next;
        for (; next != objects_.end() && next->first < window.end; ++next) {
            if (marks_[next->first]) visit(next->first);
        }
    }

private:
    struct placement {
        std::size_t size;
        address destination = 0;
    };
    using object_table = std::pmr::map<address, placement>;

    void free_unless_marked(object_table::iterator entry, std::size_t keep);
    void release(address_range pages);

    address_range range_;
    address_range extent_;
    std::size_t used_ = 0;
    std::pmr::unsynchronized_pool_resource entries_;
    /// By their first address.
    object_table objects_{&entries_};
    side_table<bool, 12> marks_;
    /// The objects that were allocated since the last sweep. Unless the marks were cleared, no others can be dead.
    std::vector<address> young_;
    bool were_marks_cleared_ = false;
    free_ranges released_;
    free_ranges kept_;
    std::size_t kept_bytes_ = 0;
};

}  // namespace vmkit::heap
