#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <vmkit/runtime/objects/allocation_sites.hpp>
#include <vmkit/runtime/objects/object_layout.hpp>

namespace vmkit {

/// A thread, as the heap sees it.
struct mutator {
    /// The collector's own, zero at first: an allocation buffer's bounds, a barrier's buffer.
    std::array<address, 8> heap_words{};
    /// Bytes that the collector has handed to this thread. While it has a buffer, they end at `counted_until` in that.
    std::uint64_t allocated_bytes = 0;
    address counted_until = 0;
    /// The heap was found full, and the thread will ask again instead of throwing. It must not get what little is left.
    bool repeats_refused_allocation = false;
};

enum class collection_cause : std::uint8_t { allocation, explicit_request, metadata, last_resort, stress };

struct memory_usage {
    std::size_t initial = 0;
    std::size_t used = 0;
    std::size_t committed = 0;
    /// Zero if it has none of its own.
    std::size_t limit = 0;
};

struct pool_statistics {
    std::string_view name;
    memory_usage now;
    memory_usage peak;
    memory_usage after_last_collection;
};

/// One kind of collection, such as young or full.
struct collection_statistics {
    std::string_view name;
    std::uint64_t count = 0;
    std::chrono::nanoseconds time{};
};

/// What a collection of the young generation left in it.
struct survivor_ages {
    /// By the number of collections survived, from 1.
    std::array<std::size_t, 16> bytes{};
    /// The next collection promotes objects of this age, which is chosen to keep about `desired_size` bytes young.
    unsigned tenuring_threshold = 0;
    std::size_t desired_size = 0;
};

/// One collection that has ended. Its texts outlive the heap.
struct collection_record {
    /// The name of its `collection_statistics`, and their count with this one.
    std::string_view kind;
    std::uint64_t number = 0;
    bool is_whole = false;
    std::string_view cause;
    /// How many were allowed to work on it.
    unsigned threads = 1;
    std::chrono::steady_clock::time_point started;
    std::chrono::steady_clock::time_point ended;
    /// One for each pool.
    std::vector<memory_usage> before;
    std::vector<memory_usage> after;
    /// As in its `heap::cycle`.
    std::uint64_t cycle_number = 0;
    std::size_t promoted = 0;
    std::optional<survivor_ages> ages;
};

struct heap_statistics {
    memory_usage total;
    /// The same pools and kinds, in the same order, for the life of the heap.
    std::vector<pool_statistics> pools;
    std::vector<collection_statistics> collections;
    std::chrono::steady_clock::time_point last_whole_collection;
};

/// Whether a collector has a load barrier, and whether weak references have one of their own.
enum class load_barriers : std::uint8_t { none, one_for_all, own_for_weak };

/// The composed layout and collector, for the code that is not a template.
/// Only `allocate` and `collect` may move objects. Offsets count bytes from the start of `holder`.
class heap_interface {
public:
    explicit heap_interface(const object_layout& layout) : layout_{layout} {}
    heap_interface(const heap_interface&) = delete;
    heap_interface& operator=(const heap_interface&) = delete;
    virtual ~heap_interface() = default;

    const object_layout& layout() const { return layout_; }
    load_barriers barriers_on_loads() const { return load_barriers_; }
    /// Null unless the collector asks where objects are allocated.
    allocation_sites* sites() const { return sites_; }
    /// Before the first java.lang.ref.Reference is made.
    void set_referent_offset(std::uint32_t offset) { referent_offset_ = offset; }

    /// A zeroed object of `size` bytes with its shape set, or null if the heap is full even without soft references.
    /// The caller stores an array's length or a mirror's extent before it next allows a collection.
    virtual object* allocate(mutator& self, const object_shape& shape, std::size_t size,
                             allocation_site site = no_allocation_site) = 0;
    /// Collects the whole heap.
    virtual void collect(mutator& self, collection_cause cause) = 0;
    /// Hears of a new thread before it touches an object, and takes back its buffers when it ends.
    virtual void attach(mutator& self) = 0;
    virtual void detach(mutator& self) = 0;

    /// An acquiring load, with the collector's barrier.
    virtual object* load_reference(mutator& self, const object* holder, std::size_t offset) = 0;
    /// Passes what a weak root holds through the collector's barrier.
    virtual object* load_weak_root(mutator& /*self*/, object* held) { return held; }
    /// These two keep nothing alive, so what they give may only be compared.
    virtual object* peek_reference(const object* holder, std::size_t offset) const = 0;
    virtual object* peek_weak_root(object* held) const { return held; }
    /// A releasing store, with the collector's barrier.
    virtual void store_reference(mutator& self, object* holder, std::size_t offset, object* value) = 0;
    /// Returns what the field held.
    virtual object* compare_exchange_reference(mutator& self, object* holder, std::size_t offset, object* expected,
                                               object* desired) = 0;
    /// Copies `count` neighbouring references, each one atomically. The ranges may overlap.
    virtual void copy_references(mutator& self, const object* source, std::size_t source_offset, object* target,
                                 std::size_t target_offset, std::size_t count) = 0;

    /// Whether collections can run while native code points into the object: it stays while the host `has_pins`.
    virtual bool is_immovable(const object* candidate) const = 0;

    /// Any thread may ask. The count never falls.
    virtual std::uint64_t bytes_allocated_by(const mutator& measured) const { return measured.allocated_bytes; }
    virtual heap_statistics statistics() const = 0;
    /// Makes a pool's present usage its peak.
    virtual void reset_peak(std::string_view pool_name) = 0;

protected:
    load_barriers load_barriers_ = load_barriers::none;
    allocation_sites* sites_ = nullptr;
    std::uint32_t referent_offset_ = 0;

private:
    object_layout layout_;
};

}  // namespace vmkit
