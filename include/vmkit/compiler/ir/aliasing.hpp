#pragma once

#include <vector>

#include <vmkit/compiler/ir/graph.hpp>
#include <vmkit/compiler/ir/memory_model.hpp>

/// Which accesses may touch the same memory. An access is a load or a store of a field or an element.
namespace vmkit::compiler::ir {

inline bool is_field_access(const node& asked) { return asked.is(op::load_field) || asked.is(op::store_field); }
inline bool is_element_access(const node& asked) { return asked.is(op::load_element) || asked.is(op::store_element); }

bool is_same_place(const node& access, const node& other);

/// Whether `writer`, any node that writes memory, may change what `access` touches or forbids moving a load across it.
bool may_overwrite(const node& writer, const node& access);

/// What the iterations of one loop write.
class loop_writes {
public:
    /// For each of the graph's loops, by the index of its header.
    static std::vector<loop_writes> of_all(const graph& within);

    bool may_overwrite(const node& access) const;
    /// Whether nothing but stores to that very place can change it.
    bool writes_only_directly(const node& access) const;
    bool may_write_anything() const { return may_write_anything_; }
    const std::vector<const node*>& writers() const { return writers_; }

private:
    void add(const node& writer);

    std::vector<const node*> writers_;
    /// The loop has a barrier, or too many writers to list.
    bool may_write_anything_ = false;
};

/// Whether a node that writes memory may change all of it.
bool is_barrier(const node& writer);

}  // namespace vmkit::compiler::ir
