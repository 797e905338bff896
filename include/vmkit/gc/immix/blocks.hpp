#pragma once

#include <vector>

#include <vmkit/heap/side_table.hpp>

namespace vmkit::gc {

/// The memory of an Immix space: blocks made of lines, and which of them are free.
class immix_blocks {
public:
    static constexpr std::size_t line_size = 256;
    static constexpr std::size_t block_size = 32 * kibibyte;

    explicit immix_blocks(address_range range);

    /// The next run of free lines: in a partly used block while there is one, then a free block.
    address_range next_hole();
    /// The lowest free block, or else a new one.
    address_range next_free_block();

    /// Clears the marks, and chooses the sparsest blocks to be emptied: those that had at most `sparse` live bytes
    /// after the last collection, as many as had `budget` in all. With `everything` it chooses all that are in use.
    void begin_collection(std::size_t sparse, std::size_t budget, bool everything);
    bool is_evacuating(address where) const { return blocks_[where].is_evacuating; }

    [[gnu::always_inline]] void mark(address_range live) {
        blocks_[live.begin].live_bytes += static_cast<std::uint16_t>(live.size());
        lines_[live.begin] = true;
        lines_[live.end - 1] = true;
        if (live.size() > line_size) std::fill(&lines_[live.begin], &lines_[live.end - 1], true);
    }

    /// In place of marking: notes that the live objects now fill `packed`, with no regard for the ends of blocks.
    void mark_packed(address_range packed);

    /// Frees the unmarked lines, and returns the bytes in the marked ones.
    std::size_t sweep(bool poisons);

    /// Gives back the free blocks that are not needed for `bytes` more of allocation.
    void trim(std::size_t bytes);

    address_range extent() const { return extent_; }
    /// The bytes in the blocks that are not free.
    std::size_t footprint() const { return extent_.size() - free_.size() * block_size; }
    bool is_in_use(address where) const { return extent_.contains(where) && blocks_[where].state == in_use; }

private:
    enum block_state : std::uint8_t { released, idle, in_use };
    struct block {
        std::uint16_t live_bytes;
        block_state state;
        bool is_evacuating;
    };

    /// The first run of unmarked lines in `lines`. Empty, at their end, if there is none.
    address_range first_hole(address_range lines) const;

    address_range extent_;
    heap::side_table<bool, 8> lines_;
    heap::side_table<block, 15> blocks_;
    /// Both have the lowest address last, so that the space stays dense at its low end. Both have room for every block,
    /// so that a collection allocates nothing.
    std::vector<address> partly_used_;
    std::vector<address> free_;
    /// What `next_hole` has yet to search of its current block.
    address_range unsearched_;
    std::size_t bytes_in_holes_ = 0;
};

}  // namespace vmkit::gc
