#pragma once

#include <bit>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include <vmkit/runtime/ports/heap_host.hpp>

namespace vmkit {

/// A stack of cells that never move. Each block is twice the one before, so few blocks hold any number of cells.
class cell_stack {
public:
    std::size_t size() const { return size_; }

    root_cell* push(object* target) {
        const std::size_t block = block_of(size_);
        if (block == blocks_.size()) grow();
        root_cell* const cell = &blocks_[block][size_++ - start_of(block)];
        *cell = target;
        return cell;
    }
    void truncate(std::size_t new_size) { size_ = new_size; }

    /// Empty for any other address.
    std::optional<std::size_t> index_of(const root_cell* cell) const;
    void visit(root_visitor visitor);

private:
    static constexpr std::size_t first_block_size = 32;

    static std::size_t block_of(std::size_t index) { return std::bit_width(index / first_block_size + 1) - 1; }
    static std::size_t start_of(std::size_t block) { return (first_block_size << block) - first_block_size; }
    void grow();

    std::vector<std::unique_ptr<root_cell[]>> blocks_;
    std::size_t size_ = 0;
};

/// A thread's stack of cells for native code: a local JNI reference is the address of one.
/// Used only by its thread, while running. Nothing here collects.
class local_handles {
public:
    /// What `pop_scope` restores.
    struct mark {
        std::size_t size;
        std::size_t scope_start;
        std::size_t free_start;
    };

    root_cell* add(object* target) {
        if (free_.size() == free_start_) return cells_.push(target);
        root_cell* const cell = free_.back();
        free_.pop_back();
        *cell = target;
        return cell;
    }
    /// Lets the current scope use the cell again, so that a loop which deletes its references stays small.
    void remove(root_cell* cell);
    bool contains(const root_cell* cell) const { return cells_.index_of(cell).has_value(); }

    mark push_scope() {
        const mark outer{cells_.size(), scope_start_, free_start_};
        scope_start_ = cells_.size();
        free_start_ = free_.size();
        return outer;
    }
    /// Also pops the scopes that were pushed after `outer` was returned.
    void pop_scope(const mark& outer) {
        cells_.truncate(outer.size);
        while (free_.size() > outer.free_start && !contains(free_.back())) free_.pop_back();
        scope_start_ = outer.scope_start;
        free_start_ = outer.free_start;
    }

    void visit(root_visitor visitor) { cells_.visit(visitor); }

    /// What closes each scope that native code opened with PushLocalFrame.
    std::vector<mark> frames;
    /// How many of `frames` the running native method found there, and so may not close.
    std::size_t frames_of_callers = 0;

private:
    cell_stack cells_;
    std::vector<root_cell*> free_;
    std::size_t scope_start_ = 0;
    std::size_t free_start_ = 0;
};

/// Cells that stay until they are removed. Any running thread may use it. Nothing here collects.
class handle_table {
public:
    root_cell* add(object* target);
    void remove(root_cell* cell);
    bool contains(const root_cell* cell) const;

    /// While the world is stopped.
    void visit(root_visitor visitor) { cells_.visit(visitor); }

private:
    mutable std::mutex mutex_;
    cell_stack cells_;
    std::vector<root_cell*> free_;
};

class global_handles {
public:
    handle_table strong;
    /// Cleared when their objects die.
    handle_table weak;
};

}  // namespace vmkit
