#include <algorithm>

#include <vmkit/gc/immix/blocks.hpp>
#include <vmkit/heap/forwarding.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::gc {

VMKIT_DECL immix_blocks::immix_blocks(address_range range)
    : extent_{range.begin, range.begin}, lines_{range}, blocks_{range} {}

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
    std::vector<std::pair<std::size_t, address>> candidates;
    for (address at = extent_.begin; at < extent_.end; at += block_size) {
        block& current = blocks_[at];
        // A block that was free after the last collection has no history to be judged by.
        if (current.live_bytes != 0 && current.live_bytes <= sparse) candidates.emplace_back(current.live_bytes, at);
        current.is_evacuating = everything && current.state == in_use;
        current.live_bytes = 0;
    }
    std::sort(candidates.begin(), candidates.end());
    for (const auto& [live_bytes, at] : candidates) {
        if (live_bytes > budget) break;
        budget -= live_bytes;
        blocks_[at].is_evacuating = true;
    }
    lines_.clear(extent_);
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
        if (current.live_bytes == 0) {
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
