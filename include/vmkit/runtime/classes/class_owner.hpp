#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_set>

#include <vmkit/runtime/classes/metadata_arena.hpp>
#include <vmkit/runtime/objects/object.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit {

/// What is unloaded as one: the classes of a loader, or a single weak hidden class, with all their metadata.
/// Any thread may use it. Nothing here collects; a full metaspace throws `metaspace_exhausted`.
class class_owner {
public:
    /// Keeps an owner alive, whatever the collector finds.
    class pin {
    public:
        explicit pin(class_owner& pinned) : pinned_{pinned} { ++pinned_.pins_; }
        pin(const pin&) = delete;
        pin& operator=(const pin&) = delete;
        ~pin() { --pinned_.pins_; }

    private:
        class_owner& pinned_;
    };

    /// The registry makes owners, in metaspace.
    class_owner(metaspace& space, bool permanent) : arena_{space}, is_permanent_{permanent} {}
    ~class_owner();

    /// Zeroed memory in the low window, which is freed with the owner and no sooner.
    metadata_arena& arena() { return arena_; }

    /// A cell in the arena that keeps `target` alive for as long as the owner lives. It is not stored to again.
    root_cell& add_root(object* target);

    /// Keeps `other` alive for as long as this owner lives.
    void depend_on(class_owner& other) {
        if (!other.is_permanent_ && &other != this) add_dependency(other);
    }

    bool is_permanent() const { return is_permanent_; }
    /// What the shapes of its classes have as `owner_reached`.
    std::atomic<bool>* reached_flag() { return is_permanent_ ? nullptr : &reached_; }
    /// Only while classes are being unloaded.
    bool is_dying() const { return !is_permanent_ && !is_visited_; }

    /// Names the root whose object keeps the owner alive: a ClassLoader, or the mirror of a weak hidden class.
    void set_holder(root_cell& holder) { holder_ = &holder; }

    /// Lists a finished class, for `for_each_class`.
    void add_class(java_class& type);
    void for_each_class(function_ref<void(java_class&)> visit) const;

private:
    friend class class_registry;

    struct root_block {
        std::span<root_cell> cells;
        low_ptr<root_block> older;
        std::uint16_t used = 0;
        bool may_point_at_young = true;
    };

    void add_dependency(class_owner& other);
    root_cell& add_root_locked(object* target);
    void visit_roots(root_scope scope, address_range young, root_visitor visit);
    bool is_reached(survivor_lookup survivor) const;

    metadata_arena arena_;
    std::mutex mutex_;
    low_ptr<root_block> newest_roots_;
    low_ptr<root_cell> holder_;
    low_ptr<java_class> newest_class_;
    /// Null for a weak hidden class.
    low_ptr<loader> loader_;
    /// In the registry's list of those that a trace has just reached.
    low_ptr<class_owner> next_noted_;
    std::unique_ptr<std::unordered_set<const class_owner*>> dependencies_;
    std::atomic<std::uint32_t> pins_{0};
    std::atomic<bool> reached_{false};
    const bool is_permanent_;
    bool is_visited_ = false;
    bool may_point_at_young_ = false;
};

}  // namespace vmkit
