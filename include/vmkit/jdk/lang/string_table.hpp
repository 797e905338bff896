#pragma once

#include <cstdint>
#include <mutex>
#include <vector>

#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit::jdk {

/// The interned strings. It keeps none of them alive, and nothing here collects.
class string_table {
public:
    using matcher = function_ref<bool(const object*)>;

    string_table();

    /// The entry with this hash that `matches`, or null.
    object* find(std::uint32_t hash, matcher matches) const;
    /// Adds `candidate` unless an entry `matches`, and returns whichever is in the table.
    object* find_or_add(std::uint32_t hash, matcher matches, object* candidate);

    /// Follows moved strings and drops dead ones, while the world is stopped.
    void sweep(root_scope scope, address_range young, survivor_lookup survivor);

    std::size_t size() const;
    std::size_t capacity() const;

private:
    static constexpr std::size_t least_capacity = 2048;
    static constexpr address empty = 0;
    /// Keeps a search going past a dead string, until the next `rebuild`.
    static constexpr address removed = 1;

    struct [[gnu::packed, gnu::aligned(4)]] slot {
        address string = empty;
        std::uint32_t hash = 0;

        bool is_live() const { return string > removed; }
    };

    /// The slot that matches, or else the empty one that ends the search.
    std::size_t probe(std::uint32_t hash, matcher matches) const;
    /// Returns whether the slot still holds a string in `young`.
    bool sweep_slot(slot& swept, address_range young, survivor_lookup survivor);
    void rebuild();

    mutable std::mutex mutex_;
    std::vector<slot> slots_;
    /// The slots that may hold young strings.
    std::vector<std::uint32_t> recent_;
    std::size_t live_ = 0;
    std::size_t removed_ = 0;
};

}  // namespace vmkit::jdk
