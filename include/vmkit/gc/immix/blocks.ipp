#include <algorithm>
#include <utility>

#include <vmkit/gc/immix/blocks.hpp>
#include <vmkit/heap/forwarding.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::gc {

VMKIT_DECL immix_blocks::immix_blocks(address_range range)
    : extent_{range.begin, range.begin}, lines_{range}, blocks_{range} {
    partly_used_.reserve(range.size() / block_size);
    free_.reserve(range.size() / block_size);
}

VMKIT_DECL address_range immix_blocks::first_hole(address_range lines) const {
    address begin = lines.begin;
    while (begin < lines.end && lines_[begin]) begin += line_size;
    address end = begin;
    while (end < lines.end && !lines_[end]) end += line_size;
    return {begin, end};
}

VMKIT_DECL address_range immix_blocks::next_hole() {
    for (;;) {
        const address_range hole = first_hole(unsearched_);
        unsearched_.begin = hole.end;
        if (hole.size() != 0) return hole;
        if (partly_used_.empty()) return next_free_block();
        unsearched_ = {partly_used_.back(), partly_used_.back() + block_size};
        partly_used_.pop_back();
    }
}

VMKIT_DECL address_range immix_blocks::next_free_block() {
    address begin = extent_.end;
    if (free_.empty()) {
        extent_.end += block_size;
    } else {
        begin = free_.back();
        free_.pop_back();
    }
    blocks_[begin].state = in_use;
    return {begin, begin + block_size};
}

VMKIT_DECL void immix_blocks::begin_collection(std::size_t sparse, std::size_t budget, bool everything) {
    std::vector<address>& candidates = partly_used_;  // The sweep makes that list anew.
    candidates.clear();
    for (address at = extent_.begin; at < extent_.end; at += block_size) {
        block& current = blocks_[at];
        // A block that was free after the last collection has no history to be judged by.
        if (current.live_bytes != 0 && current.live_bytes <= sparse) candidates.push_back(at);
        current.is_evacuating = everything && current.state == in_use;
    }
    std::ranges::sort(candidates, {}, [this](address at) { return std::pair{blocks_[at].live_bytes, at}; });
    for (const address at : candidates) {
        if (blocks_[at].live_bytes > budget) break;
        budget -= blocks_[at].live_bytes;
        blocks_[at].is_evacuating = true;
    }
    for (address at = extent_.begin; at < extent_.end; at += block_size) blocks_[at].live_bytes = 0;
    lines_.clear(extent_);
}

VMKIT_DECL void immix_blocks::mark_packed(address_range packed) {
    begin_collection(0, 0, false);
    for (address at = packed.begin; at < packed.end; at += block_size) {
        blocks_[at].state = in_use;
        mark({at, std::min(at + block_size, packed.end)});
    }
}

VMKIT_DECL std::size_t immix_blocks::sweep(bool poisons) {
    partly_used_.clear();
    free_.clear();
    unsearched_ = {};
    std::size_t marked = 0;
    for (address end = extent_.end; end > extent_.begin; end -= block_size) {
        const address at = end - block_size;
        block& current = blocks_[at];
        current.is_evacuating = false;
        if (poisons && current.state == in_use) {
            for (address_range hole{at, at}; (hole = first_hole({hole.end, end})).size() != 0;) heap::poison(hole);
        }
        // An object that was packed may reach in from the block below.
        if (current.live_bytes == 0 && !lines_[at]) {
            current.state = std::min(current.state, idle);
            free_.push_back(at);
            continue;
        }
        const auto bytes = static_cast<std::size_t>(std::count(&lines_[at], &lines_[end], true)) * line_size;
        if (bytes < block_size) partly_used_.push_back(at);
        marked += bytes;
    }
    bytes_in_holes_ = footprint() - marked;
    return marked;
}

VMKIT_DECL void immix_blocks::trim(std::size_t bytes) {
    const std::size_t needed = align_up(bytes - std::min(bytes, bytes_in_holes_), block_size) / block_size;
    const auto surplus_end = free_.end() - static_cast<std::ptrdiff_t>(std::min(needed, free_.size()));

    address_range neighbours;
    for (auto surplus = free_.begin(); surplus != surplus_end; ++surplus) {
        if (std::exchange(blocks_[*surplus].state, released) == released) continue;
        if (*surplus + block_size != neighbours.begin) {
            release_pages(neighbours);
            neighbours.end = *surplus + block_size;
        }
        neighbours.begin = *surplus;
    }
    release_pages(neighbours);

    auto highest = free_.begin();
    for (; highest != surplus_end && *highest + block_size == extent_.end; ++highest) extent_.end -= block_size;
    free_.erase(free_.begin(), highest);
}

}  // namespace vmkit::gc
