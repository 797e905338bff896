#pragma once

#include <algorithm>
#include <new>

#include <vmkit/runtime/locks/monitor_table.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit {

VMKIT_DECL std::uint32_t monitor_table::allocate() {
    if (free_.empty()) {
        const auto fresh = static_cast<std::uint32_t>(in_use_.size());
        if (fresh > status::max_payload) throw std::bad_alloc{};
        mapping& chunk = chunks_[fresh / chunk_size];
        if (chunk.range().size() == 0) chunk = mapping{chunk_size * sizeof(monitor)};
        if (free_.capacity() <= fresh) free_.reserve(2 * std::size_t{fresh});  // So that deflating never allocates.
        free_.push_back(fresh);
    }
    in_use_.push_back(free_.back());
    free_.pop_back();
    if (in_use_.size() >= crowd_) is_crowded_.store(true, std::memory_order_relaxed);
    return in_use_.back();
}

VMKIT_DECL monitor& monitor_table::inflate(object* target) {
    std::uint32_t word = target->status_word.load();
    if (status::state_of(word) == status::inflated) return named_by(word);

    // Until the word names it, a monitor may show an owner that has left, so `owned_by` must not see it.
    const std::lock_guard guard{mutex_};
    word = target->status_word.load();
    if (status::state_of(word) == status::inflated) return named_by(word);

    const std::uint32_t index = allocate();
    monitor* const fresh = &at(index);
    do {
        if (status::state_of(word) == status::thin_locked) {
            new (fresh) monitor{.lock = owned_lock{status::thin_owner_of(word)},
                                .reentries = status::reentries_of(word),
                                .target = target};
        } else {
            new (fresh) monitor{.hash{status::payload_of(word)}, .target = target};
        }
        // An owner changes its thin lock only by compare-and-swap, so it cannot miss this.
    } while (!target->status_word.compare_exchange_strong(word, status::with(word, status::inflated, index)));
    return *fresh;
}

VMKIT_DECL std::uint32_t monitor_table::owner_of(const object* target) const {
    const std::uint32_t word = target->status_word.load();
    switch (status::state_of(word)) {
    case status::thin_locked: return status::thin_owner_of(word);
    case status::inflated: return named_by(word).lock.owner();
    default: return 0;
    }
}

VMKIT_DECL std::vector<monitor*> monitor_table::owned_by(std::uint32_t lock_id) {
    const std::lock_guard guard{mutex_};
    std::vector<monitor*> owned;
    for (const std::uint32_t index : in_use_) {
        if (at(index).lock.owner() == lock_id) owned.push_back(&at(index));
    }
    return owned;
}

VMKIT_DECL void monitor_table::deflate_idle() {
    std::erase_if(in_use_, [&](std::uint32_t index) {
        const monitor& candidate = at(index);
        if (!candidate.is_idle()) return false;
        auto& word = candidate.target->status_word;
        word.store(status::with(word.load(), status::unlocked, candidate.hash.load()), std::memory_order_relaxed);
        free_.push_back(index);
        return true;
    });
    crowd_ = std::max(least_crowd, 2 * in_use_.size());
    is_crowded_.store(false, std::memory_order_relaxed);
}

VMKIT_DECL void monitor_table::visit_roots(root_visitor visit) {
    for (const std::uint32_t index : in_use_) visit(at(index).target);
}

}  // namespace vmkit
