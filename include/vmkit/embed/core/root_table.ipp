#pragma once

#include <algorithm>

#include <vmkit/embed/core/root_table.hpp>
#include <vmkit/embed/core/vm_state.hpp>
#include <vmkit/embed/errors.hpp>
#include <vmkit/runtime/objects/objects.hpp>
#include <vmkit/runtime/threads/thread.hpp>

namespace vmkit::embed {

VMKIT_DECL bool root_table::block::has_room() const {
    return static_cast<std::size_t>(std::ranges::count_if(cells, is_free)) >= size / 4;
}

VMKIT_DECL void root_table::find_free_cell(cell_claim& own) {
    if (!own.is_current()) renew(own);
    while (!is_free(*own.next)) {
        if (own.next++ == own.last) renew(own);
    }
}

VMKIT_DECL void root_table::renew(cell_claim& own) {
    block* claimed = own.is_current() ? &block::ending_in(*own.last) : nullptr;
    own = {};  // In case memory runs out.
    if (claimed == nullptr || !claimed->has_room()) {
        const std::lock_guard guard{mutex_};
        if (claimed != nullptr) claimed->claimed_in = 0;
        claimed = &find_room();
        claimed->claimed_in = epoch_;
    }
    own = {&claimed->cells.front(), &claimed->cells.back(), epoch_, &epoch_};
}

VMKIT_DECL root_table::block& root_table::add_block() {
    block& added = *blocks_.emplace_back(std::make_unique<block>());
    for (shared_cell& cell : added.cells) {
        cell.vm = &vm_;
        cell.has_load_barrier = vm_.heap->barriers_on_loads() != load_barriers::none;
    }
    block_ends_.insert(address_of(added.cells.data()) + sizeof(added.cells));
    return added;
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
    return add_block();
}

VMKIT_DECL std::vector<const root*> root_table::roots_among(std::span<const address> places) {
    std::vector<const root*> found;
    for (const address place : places) {
        const address held = capture_survey::word_at(place);
        const std::lock_guard guard{mutex_};
        const auto end = block_ends_.upper_bound(held);
        if (end != block_ends_.end() && *end - held <= sizeof(block::cells)) found.push_back(pointer_at<root>(place));
    }
    return found;
}

VMKIT_DECL void root_table::for_each_held(function_ref<void(shared_cell&)> act) {
    for (const std::unique_ptr<block>& each : blocks_) {
        for (shared_cell& cell : each->cells) {
            if (!is_free(cell) && cell.target != nullptr) act(cell);
        }
    }
}

VMKIT_DECL void root_table::visit(root_visitor visitor) {
    ++epoch_;  // Takes the blocks back, from threads that have ended too.
    for_each_held([&](shared_cell& cell) {
        if (cell.captors == 0) return visitor(cell.target);
        // Its owners may change before the sweep, so that alone updates the cell.
        root_cell copy = cell.target;
        if (cell.owners.load() > cell.captors) visitor(copy);
    });
}

VMKIT_DECL void root_table::sweep(survivor_lookup survivor) {
    for_each_held([&](shared_cell& cell) {
        if (cell.captors == 0) return;
        cell.target = survivor(cell.target);
        // Only with a collector that does not call `revive_for_destructors`.
        cell.why_revoked = "This handle is stale: its object has died with the bound function that had captured it";
    });
}

VMKIT_DECL std::size_t root_table::revoke_if(function_ref<bool(object*)> is_doomed, const char* why) {
    std::size_t revoked = 0;
    for_each_held([&](shared_cell& cell) {
        object* const held = load_weak_root(*thread::current(), cell.target);
        if (held == nullptr || !is_doomed(held)) return;
        cell.target = nullptr;
        cell.why_revoked = why;
        ++revoked;
    });
    return revoked;
}

VMKIT_DECL void root::find_free_cell(thread& self, cell_claim& own) { state_of(self.vm).roots.find_free_cell(own); }

VMKIT_DECL object* root::load_through_barrier() const { return load_weak_root(*thread::current(), cell_->target); }

VMKIT_DECL void root::refuse_null() { throw null_error{"A null reference or an empty handle was used"}; }

VMKIT_DECL void root::refuse_revoked() const { throw stale_error{cell_->why_revoked}; }

}  // namespace vmkit::embed
