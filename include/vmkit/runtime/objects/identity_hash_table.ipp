#pragma once

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

#include <vmkit/runtime/objects/identity_hash_table.hpp>
#include <vmkit/support/config.hpp>
#include <vmkit/support/fibonacci_hash.hpp>

namespace vmkit {

VMKIT_DECL identity_hash_table::entry& identity_hash_table::entry_at(std::uint32_t number) const {
    const auto level = std::max<unsigned>(std::bit_width(number), first_level);
    const std::uint32_t index = level == first_level ? number : number - std::bit_floor(number);
    return pointer_at<entry>(entries_[level].range().begin)[index];
}

VMKIT_DECL std::uint32_t& identity_hash_table::head_of(const object* target, unsigned level) const {
    return pointer_at<std::uint32_t>(
        heads_[level].range().begin)[fibonacci_hash(address_of(target) / object_alignment, level)];
}

VMKIT_DECL void identity_hash_table::link(std::uint32_t number, unsigned level) {
    entry& linked = entry_at(number);
    const std::atomic_ref head{head_of(linked.target, level)};
    std::atomic_ref{linked.next}.store(head.load(std::memory_order_relaxed), std::memory_order_relaxed);
    head.store(number, std::memory_order_release);
}

/// A reader that is still in the old chains may be led astray, but only to earlier entries.
VMKIT_DECL void identity_hash_table::grow() {
    const unsigned level = std::max(level_.load() + 1, first_level);
    if (level == heads_.size()) throw std::bad_alloc{};
    entries_[level] = mapping{sizeof(entry) << std::max(level - 1, first_level)};
    heads_[level] = mapping{sizeof(std::uint32_t) << level};
    for (std::uint32_t linked = 0; linked != size_;) link(++linked, level);
    level_.store(level, std::memory_order_release);
}

VMKIT_DECL void identity_hash_table::shrink() {
    // One level is kept to spare, so that a table of steady size does not shrink and grow by turns.
    const unsigned wanted = std::max<unsigned>(std::bit_width(size_) + 1, first_level);
    for (unsigned level = level_.load(); level > wanted; level_.store(--level)) {
        entries_[level] = {};
        heads_[level] = {};
    }
    released_level_ = level_.load();
}

VMKIT_DECL std::uint32_t identity_hash_table::find(const object* target) const {
    const unsigned level = level_.load(std::memory_order_acquire);
    if (level == 0) return 0;
    std::uint32_t number = std::atomic_ref{head_of(target, level)}.load(std::memory_order_acquire);
    while (number != 0) {
        entry& candidate = entry_at(number);
        if (candidate.target == target) return candidate.hash;
        number = std::atomic_ref{candidate.next}.load(std::memory_order_relaxed);
    }
    return 0;
}

VMKIT_DECL std::uint32_t identity_hash_table::find_or_add(object* target, std::uint32_t fresh) {
    const std::lock_guard guard{mutex_};
    if (const std::uint32_t known = find(target)) return known;
    if (size_ == (std::uint64_t{1} << level_.load()) - 1) grow();
    entry_at(++size_) = {target, fresh, 0};
    link(size_, level_.load());
    return fresh;
}

VMKIT_DECL void identity_hash_table::sweep(root_scope scope, address_range young, survivor_lookup survivor) {
    const unsigned level = level_.load();
    if (level == 0) return;
    // The chains of the levels beneath stay mapped, so that shrinking needs no memory.
    for (; released_level_ < level; ++released_level_) release_pages(heads_[released_level_].range());

    const bool is_young = scope == root_scope::young;
    const std::uint32_t skipped = is_young ? last_old_ : 0;
    for (std::uint32_t number = size_; number != skipped; --number) {
        head_of(entry_at(number).target, level) = entry_at(number).next;
    }

    std::uint32_t last_kept = skipped;
    std::uint32_t last_old = skipped;
    for (std::uint32_t number = skipped; number != size_;) {
        const entry swept = entry_at(++number);
        object* const moved = survivor(swept.target);
        if (moved == nullptr) continue;
        entry_at(++last_kept) = {moved, swept.hash, 0};
        const bool is_old = is_young ? !young.contains(address_of(moved)) : number <= last_old_;
        if (is_old) std::swap(entry_at(last_kept), entry_at(++last_old));
    }
    size_ = last_kept;
    last_old_ = last_old;
    if (!is_young) shrink();
    for (std::uint32_t linked = skipped; linked != size_;) link(++linked, level_.load());
}

}  // namespace vmkit
