#pragma once

#include <algorithm>

#include <vmkit/compiler/ir/aliasing.hpp>
#include <vmkit/compiler/ir/facts.hpp>
#include <vmkit/compiler/ir/ranges.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::ir {
namespace aliasing {

inline storage width_of(const node& access) {
    return access.stored == storage::uint16 ? storage::int16 : access.stored;
}

inline bool may_be_same_index(node& one, node& other) {
    const offset_value first = offset_value::of(one);
    const offset_value second = offset_value::of(other);
    if (first.base == second.base) return first.offset == second.offset;
    return !one.origin().is(op::constant) || !other.origin().is(op::constant);
}

inline bool may_be_same_place(const node& access, const node& other) {
    if (width_of(access) != width_of(other) || is_field_access(access) != is_field_access(other)) return false;
    const bool may_match =
        is_field_access(access) ? access.number == other.number : may_be_same_index(access.input(1), other.input(1));
    return may_match && may_be_same_object(access.input(0), other.input(0));
}

}  // namespace aliasing

VMKIT_DECL bool is_same_place(const node& access, const node& other) {
    if (access.stored != other.stored || is_field_access(access) != is_field_access(other)) return false;
    const bool matches =
        is_field_access(access) ? access.number == other.number : &access.input(1).origin() == &other.input(1).origin();
    return matches && &access.input(0).origin() == &other.input(0).origin();
}

VMKIT_DECL bool is_barrier(const node& writer) {
    if (is_ordered(writer)) return true;
    if (writer.is(op::store_raw)) return !writer.input(0).origin().is_null();
    if (writer.is(op::call_leaf)) return writer.leaf().touches == leaf_function::footprint::writes_anything;
    return !is_plain_store(writer) && !writer.is(op::vector_loop);
}

VMKIT_DECL bool may_overwrite(const node& writer, const node& access) {
    if (is_barrier(writer)) return true;
    if (is_plain_store(writer)) return aliasing::may_be_same_place(writer, access);
    if (!is_element_access(access)) return false;
    if (writer.is(op::call_leaf)) {
        return access.stored != storage::reference ||
               writer.leaf().touches == leaf_function::footprint::writes_elements;
    }
    return writer.is(op::vector_loop);
}

VMKIT_DECL void loop_writes::add(const node& writer) {
    constexpr std::size_t most_writers = 96;
    if (is_barrier(writer) || writers_.size() == most_writers) {
        may_write_anything_ = true;
    } else {
        writers_.push_back(&writer);
    }
}

VMKIT_DECL std::vector<loop_writes> loop_writes::of_all(const graph& within) {
    std::vector<loop_writes> all(within.loops.empty() ? 0 : within.blocks.size());
    for (const block* const each : within.blocks) {
        if (each->enclosing == nullptr) continue;
        for (const node* const member : each->nodes) {
            if (effects_of(*member).writes_memory) all[each->enclosing->header->index].add(*member);
        }
    }
    for (auto inner = within.loops.rbegin(); inner != within.loops.rend(); ++inner) {
        if ((*inner)->parent == nullptr) continue;
        const loop_writes& own = all[(*inner)->header->index];
        loop_writes& outer = all[(*inner)->parent->header->index];
        outer.may_write_anything_ |= own.may_write_anything_;
        for (const node* const writer : own.writers_) outer.add(*writer);
    }
    return all;
}

VMKIT_DECL bool loop_writes::may_overwrite(const node& access) const {
    if (may_write_anything_) return true;
    return std::any_of(writers_.begin(), writers_.end(),
                       [&](const node* each) { return ir::may_overwrite(*each, access); });
}

VMKIT_DECL bool loop_writes::writes_only_directly(const node& access) const {
    return !may_write_anything() && std::all_of(writers_.begin(), writers_.end(), [&](const node* each) {
        const bool is_direct = is_plain_store(*each) && is_same_place(*each, access);
        return is_direct || !ir::may_overwrite(*each, access);
    });
}

}  // namespace vmkit::compiler::ir
