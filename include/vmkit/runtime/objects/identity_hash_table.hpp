#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

#include <vmkit/runtime/ports/heap_host.hpp>
#include <vmkit/support/mapping.hpp>

namespace vmkit {

/// Identity hashes by their objects' addresses, for a layout whose header has no room for them. It keeps no object
/// alive. A hit takes no lock, a sweep takes no memory, and a young collection reads only the recent entries.
class identity_hash_table {
public:
    /// Zero if it has none. It may also miss while another thread adds an entry, which `find_or_add` never does.
    std::uint32_t find(const object* target) const;
    /// The object's hash, which is `fresh` unless it has one. Throws std::bad_alloc.
    std::uint32_t find_or_add(object* target, std::uint32_t fresh);

    /// As `heap_host::sweep_weak_roots`.
    void sweep(root_scope scope, address_range young, survivor_lookup survivor);

    std::size_t size() const { return size_; }

private:
    /// Entries are numbered from 1. A chain leads from later entries to earlier ones, and ends in 0.
    struct entry {
        object* target;
        std::uint32_t hash;
        std::uint32_t next;
    };

    static constexpr unsigned first_level = 10;

    entry& entry_at(std::uint32_t number) const;
    std::uint32_t& head_of(const object* target, unsigned level) const;
    void link(std::uint32_t number, unsigned level);
    void grow();
    /// No entry is linked.
    void shrink();

    /// At each level there is room for fewer than `1 << level` entries, in as many chains. A level's mapping of entries
    /// has those that the levels beneath it have no room for, so none moves under a reader.
    std::array<mapping, 33> entries_;
    std::array<mapping, 33> heads_;
    std::atomic<unsigned> level_{0};
    /// The chains of the levels beneath this one are empty, and take no memory.
    unsigned released_level_ = first_level;

    std::mutex mutex_;
    std::uint32_t size_ = 0;
    /// The entries up to this one are of objects that no young collection moves or frees.
    std::uint32_t last_old_ = 0;
};

}  // namespace vmkit
