#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <vector>

#include <vmkit/runtime/heap_host.hpp>

namespace vmkit {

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

    root_cell* add(object* target);
    /// Lets the current scope use the cell again, so that a loop which deletes its references stays small.
    void remove(root_cell* cell);
    bool contains(const root_cell* cell) const;

    mark push_scope();
    void pop_scope(const mark& outer);

    void visit(root_visitor visitor);

private:
    std::deque<root_cell> cells_;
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

    void visit(root_visitor visitor);

private:
    mutable std::mutex mutex_;
    std::deque<root_cell> cells_;
    std::vector<root_cell*> free_;
};

class global_handles {
public:
    handle_table strong;
    /// Cleared when their objects die.
    handle_table weak;
};

}  // namespace vmkit
