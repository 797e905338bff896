#pragma once

#include <algorithm>

#include <vmkit/embed/core/root_table.hpp>
#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/errors.hpp>
#include <vmkit/runtime/thread.hpp>

namespace vmkit::embed {
namespace detail {

inline bool is_free(const shared_cell& cell) { return cell.owners.load(std::memory_order_acquire) == 0; }

}  // namespace detail

VMKIT_DECL bool root_table::block::has_room() const {
    return static_cast<std::size_t>(std::ranges::count_if(cells, detail::is_free)) >= size / 4;
}

VMKIT_DECL shared_cell& root_table::take(thread& self, object* target) {
    claim& own = this_threads_claim_;
    while (true) {
        if (own.epoch != epoch_ || own.next_cell == block::size) renew(own);
        shared_cell& cell = own.claimed->cells[own.next_cell++];
        if (!detail::is_free(cell)) continue;
        cell.target = target;
        cell.vm = &self.vm;
        cell.owners.store(1, std::memory_order_relaxed);
        return cell;
    }
}

VMKIT_DECL void root_table::renew(claim& own) {
    const bool has_block = own.epoch == epoch_;
    if (!has_block || !own.claimed->has_room()) {
        const std::lock_guard guard{mutex_};
        block& found = find_room();
        if (has_block) own.claimed->claimed_in = 0;
        own.claimed = &found;
        found.claimed_in = own.epoch = epoch_;
    }
    own.next_cell = 0;
}

VMKIT_DECL root_table::block& root_table::find_room() {
    while (blocks_to_add_ == 0) {
        if (next_block_ == blocks_.size()) {
            if (found_in_round_ <= blocks_.size() / 4) blocks_to_add_ = blocks_.size() / 2 + 1;
            next_block_ = found_in_round_ = 0;
        } else if (block& next = *blocks_[next_block_++]; next.claimed_in != epoch_ && next.has_room()) {
            ++found_in_round_;
            return next;
        }
    }
    --blocks_to_add_;
    return *blocks_.emplace_back(std::make_unique<block>());
}

VMKIT_DECL void root_table::for_each_held(function_ref<void(shared_cell&)> act) {
    for (const std::unique_ptr<block>& each : blocks_) {
        for (shared_cell& cell : each->cells) {
            if (!detail::is_free(cell) && cell.target != nullptr) act(cell);
        }
    }
}

VMKIT_DECL void root_table::visit(root_visitor visitor) {
    ++epoch_;  // Takes the blocks back, from threads that have ended too.
    for_each_held([&](shared_cell& cell) { visitor(cell.target); });
}

VMKIT_DECL std::size_t root_table::revoke_if(function_ref<bool(object*)> is_doomed, const char* why) {
    std::size_t revoked = 0;
    for_each_held([&](shared_cell& cell) {
        if (!is_doomed(cell.target)) return;
        cell.target = nullptr;
        cell.why_revoked = why;
        ++revoked;
    });
    return revoked;
}

VMKIT_DECL shared_cell& root::take_cell(thread& self, object* target) {
    return state_of(self.vm).roots.take(self, target);
}

VMKIT_DECL void root::refuse_null() { throw null_error{"A null reference or an empty handle was used"}; }

VMKIT_DECL void root::refuse_revoked() const { throw stale_error{cell_->why_revoked}; }

}  // namespace vmkit::embed
