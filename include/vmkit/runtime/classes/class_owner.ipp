#pragma once

#include <algorithm>

#include <vmkit/runtime/classes/class_owner.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/classes/loader.hpp>

namespace vmkit {

VMKIT_DECL class_owner::~class_owner() {
    if (loader_ != nullptr) loader_->~loader();
}

VMKIT_DECL root_cell& class_owner::add_root(object* target) {
    const std::lock_guard lock{mutex_};
    return add_root_locked(target);
}

VMKIT_DECL root_cell& class_owner::add_root_locked(object* target) {
    constexpr std::size_t first_block_size = 4;
    constexpr std::size_t largest_block_size = 128;
    if (newest_roots_ == nullptr || newest_roots_->used == newest_roots_->cells.size()) {
        const std::size_t size = newest_roots_ == nullptr ? first_block_size : 2 * newest_roots_->cells.size();
        const std::span<root_cell> cells = arena_.make_array<root_cell>(std::min(size, largest_block_size));
        newest_roots_ = &arena_.make<root_block>(cells, newest_roots_);
    }
    may_point_at_young_ = newest_roots_->may_point_at_young = true;
    return newest_roots_->cells[newest_roots_->used++] = target;
}

VMKIT_DECL void class_owner::add_dependency(class_owner& other) {
    const std::lock_guard lock{mutex_};
    if (!dependencies_) dependencies_ = std::make_unique<std::unordered_set<const class_owner*>>();
    if (dependencies_->contains(&other)) return;
    add_root_locked(*other.holder_);
    dependencies_->insert(&other);
}

VMKIT_DECL void class_owner::add_class(java_class& type) {
    const std::lock_guard lock{mutex_};
    type.linkage->older_in_owner = newest_class_;
    newest_class_.publish(&type);
}

VMKIT_DECL void class_owner::for_each_class(function_ref<void(java_class&)> visit) const {
    for (java_class* type = newest_class_.acquire(); type != nullptr; type = type->linkage->older_in_owner) {
        visit(*type);
    }
}

VMKIT_DECL void class_owner::visit_roots(root_scope scope, address_range young, root_visitor visit) {
    const bool only_young = scope == root_scope::young;
    if (only_young && !may_point_at_young_) return;
    may_point_at_young_ = false;
    for (root_block* block = newest_roots_; block != nullptr; block = block->older) {
        if (only_young && !block->may_point_at_young) continue;
        // Only a young collection shows where the objects end up.
        block->may_point_at_young = !only_young;
        for (root_cell& cell : block->cells.first(block->used)) {
            if (cell == nullptr) continue;
            visit(cell);
            block->may_point_at_young |= young.contains(address_of(cell));
        }
        may_point_at_young_ |= block->may_point_at_young;
    }
}

VMKIT_DECL bool class_owner::is_reached(survivor_lookup survivor) const {
    return pins_.load() != 0 || reached_.load() || (holder_ != nullptr && survivor(*holder_) != nullptr);
}

}  // namespace vmkit
