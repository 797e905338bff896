#pragma once

#include <algorithm>
#include <span>

#include <vmkit/runtime/objects/handles.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit {

VMKIT_DECL void cell_stack::grow() {
    blocks_.push_back(std::make_unique_for_overwrite<root_cell[]>(first_block_size << blocks_.size()));
}

VMKIT_DECL std::optional<std::size_t> cell_stack::index_of(const root_cell* cell) const {
    for (std::size_t block = 0; start_of(block) < size_; ++block) {
        const std::size_t place = (address_of(cell) - address_of(blocks_[block].get())) / sizeof(root_cell);
        if (place < std::min(size_, start_of(block + 1)) - start_of(block)) return start_of(block) + place;
    }
    return std::nullopt;
}

VMKIT_DECL void cell_stack::visit(root_visitor visitor) {
    for (std::size_t block = 0; start_of(block) < size_; ++block) {
        const std::size_t used = std::min(size_, start_of(block + 1)) - start_of(block);
        for (root_cell& cell : std::span{blocks_[block].get(), used}) {
            if (cell != nullptr) visitor(cell);
        }
    }
}

VMKIT_DECL void local_handles::remove(root_cell* cell) {
    const std::optional<std::size_t> index = cells_.index_of(cell);
    if (!index || *cell == nullptr) return;
    *cell = nullptr;
    if (*index >= scope_start_) free_.push_back(cell);
}

VMKIT_DECL root_cell* handle_table::add(object* target) {
    const std::lock_guard guard{mutex_};
    if (free_.empty()) return cells_.push(target);
    root_cell* const cell = free_.back();
    free_.pop_back();
    *cell = target;
    return cell;
}

VMKIT_DECL void handle_table::remove(root_cell* cell) {
    const std::lock_guard guard{mutex_};
    *cell = nullptr;
    free_.push_back(cell);
}

VMKIT_DECL bool handle_table::contains(const root_cell* cell) const {
    const std::lock_guard guard{mutex_};
    return cells_.index_of(cell).has_value();
}

}  // namespace vmkit
