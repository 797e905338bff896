#pragma once

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

#include <vmkit/jdk/lang/string_table.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::jdk {

VMKIT_DECL string_table::string_table() : slots_(least_capacity) {}

VMKIT_DECL object* string_table::find(std::uint32_t hash, matcher matches) const {
    const std::lock_guard lock{mutex_};
    return pointer_at<object>(slots_[probe(hash, matches)].string);
}

VMKIT_DECL object* string_table::find_or_add(std::uint32_t hash, matcher matches, object* candidate) {
    const std::lock_guard lock{mutex_};
    if ((live_ + removed_) * 4 >= slots_.size() * 3) rebuild();

    const std::size_t index = probe(hash, matches);
    if (slots_[index].string == empty) {
        recent_.push_back(static_cast<std::uint32_t>(index));
        slots_[index] = {address_of(candidate), hash};
        ++live_;
    }
    return pointer_at<object>(slots_[index].string);
}

VMKIT_DECL void string_table::sweep(root_scope scope, address_range young, survivor_lookup survivor) {
    if (scope == root_scope::young) {
        std::erase_if(recent_, [&](std::uint32_t index) {
            return !young.contains(slots_[index].string) || !sweep_slot(slots_[index], young, survivor);
        });
        return;
    }
    recent_.clear();
    for (std::uint32_t index = 0; index != slots_.size(); ++index) {
        if (slots_[index].is_live() && sweep_slot(slots_[index], young, survivor)) recent_.push_back(index);
    }
    try {
        if (slots_.size() > least_capacity && live_ * 8 < slots_.size()) rebuild();
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it shrinks at a later collection.
    }
}

VMKIT_DECL std::size_t string_table::size() const {
    const std::lock_guard lock{mutex_};
    return live_;
}

VMKIT_DECL std::size_t string_table::capacity() const {
    const std::lock_guard lock{mutex_};
    return slots_.size();
}

VMKIT_DECL std::size_t string_table::probe(std::uint32_t hash, matcher matches) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t index = hash & mask;; index = (index + 1) & mask) {
        const slot& probed = slots_[index];
        if (probed.string == empty) return index;
        if (probed.hash == hash && probed.is_live() && matches(pointer_at<object>(probed.string))) return index;
    }
}

VMKIT_DECL bool string_table::sweep_slot(slot& swept, address_range young, survivor_lookup survivor) {
    if (object* const moved = survivor(pointer_at<object>(swept.string))) {
        swept.string = address_of(moved);
        return young.contains(swept.string);
    }
    swept.string = removed;
    --live_;
    ++removed_;
    return false;
}

VMKIT_DECL void string_table::rebuild() {
    const std::size_t new_capacity = std::max(least_capacity, std::bit_ceil(live_ * 2));
    std::vector<slot> old = std::exchange(slots_, std::vector<slot>(new_capacity));
    const auto move_over = [this](slot& moved) {
        const std::size_t index = probe(moved.hash, [](const object*) { return false; });
        slots_[index] = std::exchange(moved, {});
        return static_cast<std::uint32_t>(index);
    };
    for (std::uint32_t& index : recent_) index = move_over(old[index]);
    for (slot& remaining : old) {
        if (remaining.is_live()) move_over(remaining);
    }
    removed_ = 0;
}

}  // namespace vmkit::jdk
