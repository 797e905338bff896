#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include <vmkit/embed/core/root.hpp>
#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit::embed {

/// The cells behind every `root`. Nobody tells it that a cell is free: a thread claims a block, until the next
/// collection at most, and looks there for cells without owners. So neither taking nor freeing one needs a lock.
class root_table {
public:
    explicit root_table(runtime& vm) : vm_{vm} {}

    /// Moves the claim's `next` on to a free cell. The thread is running. Never collects.
    void find_free_cell(cell_claim& own);

    /// The roots among the places that a `capture_survey` has found. The thread is running.
    std::vector<const root*> roots_among(std::span<const address> places);

    // While the world is stopped:

    void visit(root_visitor visitor);
    /// Updates or revokes the cells that have captors.
    void sweep(survivor_lookup survivor);
    /// Lets go of the objects that `is_doomed` picks. Their handles then throw a stale_error that says `why`, a text
    /// that must outlive them. Returns how many cells it revoked.
    std::size_t revoke_if(function_ref<bool(object*)> is_doomed, const char* why);

private:
    struct block {
        static constexpr std::size_t size = 128;

        static block& ending_in(shared_cell& last) { return *reinterpret_cast<block*>(&last + 1 - size); }
        bool has_room() const;

        std::array<shared_cell, size> cells;
        /// It is some thread's if this is the table's `epoch_`.
        std::uint64_t claimed_in = 0;
    };

    void renew(cell_claim& own);
    block& add_block();
    block& find_room();
    void for_each_held(function_ref<void(shared_cell&)> act);

    runtime& vm_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<block>> blocks_;
    /// Where each block's cells end.
    std::set<address> block_ends_;
    std::uint64_t epoch_ = 1;
    /// The search for room goes round the blocks. After a round that found little, the table grows by half.
    std::size_t next_block_ = 0;
    std::size_t found_in_round_ = 0;
    std::size_t blocks_to_add_ = 0;
};

}  // namespace vmkit::embed
