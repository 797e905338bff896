#pragma once

#include <algorithm>
#include <numeric>
#include <utility>

#include <vmkit/compiler/ir/folding.hpp>
#include <vmkit/compiler/passes/escape_analysis/escapes.hpp>
#include <vmkit/runtime/classes/java_class.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace escapes {

constexpr std::int32_t longest_array = 32;
constexpr std::size_t most_members = 64;
/// Of objects times blocks, which is the size of the table that scalar replacement keeps.
constexpr std::size_t work_limit = 1 << 19;

inline ir::storage storage_in(const ir::node& box) {
    switch (box.input(0).result) {
    case ir::type::int64: return ir::storage::int64;
    case ir::type::float32: return ir::storage::float32;
    case ir::type::float64: return ir::storage::float64;
    default: return ir::storage::int32;
    }
}

}  // namespace escapes

VMKIT_DECL escape_analysis::escape_analysis(const ir::graph& graph, const object_layout& layout,
                                            const std::vector<merged_box>& merged)
    : layout_{layout}, object_limit_{std::min<std::size_t>(512, escapes::work_limit / graph.blocks.size())} {
    for (ir::block* block : graph.blocks) {
        for (ir::node* each : block->nodes) add_candidate(*each);
    }
    for (const merged_box& each : merged) add_box(*each.boxes, *each.sample, *each.primitives);
    object_at_.resize(graph.node_count());
    for (local_object& each : objects_) object_at_[each.made->id] = &each;
    if (objects_.empty()) return;

    const auto note_uses = [&](ir::node& user) {
        for (std::size_t index = 0; index < user.inputs.size(); ++index) {
            if (user.input(index).result != ir::type::reference) continue;
            local_object* const used = confined(user.input(index));
            if (used != nullptr && !is_harmless(user, index, *used)) used->escapes = true;
        }
    };
    for (ir::block* block : graph.blocks) {
        for (ir::node* phi : block->phis) note_uses(*phi);
        for (ir::node* each : block->nodes) note_uses(*each);
    }
    for (local_object& each : objects_) follow_stores(each);
    if (!merged.empty()) keep_identities(graph, merged);
    spread_escapes();
}

VMKIT_DECL void escape_analysis::add_candidate(ir::node& made) {
    if (made.is(ir::op::box)) {
        add_box(made, made, made.input(0));
    } else if (made.is(ir::op::allocate_instance)) {
        if (made.subject->kind == shape_kind::plain && !made.subject->has_finalizer) add({&made, made.subject});
    } else if (made.is(ir::op::allocate_array)) {
        const ir::node& length = made.input(0).origin();
        if (length.is(ir::op::constant) && length.signed_value() >= 0 &&
            length.signed_value() <= escapes::longest_array) {
            add({&made, made.subject, static_cast<std::int32_t>(length.signed_value())});
        }
    }
}

VMKIT_DECL void escape_analysis::add_box(ir::node& made, const ir::node& sample, ir::node& primitive) {
    add({.made = &made,
         .type = sample.subject,
         .primitive = &primitive,
         .members = {{static_cast<std::uint32_t>(sample.number), escapes::storage_in(sample)}}});
}

VMKIT_DECL void escape_analysis::add(local_object added) {
    if (objects_.size() < object_limit_) objects_.push_back(std::move(added));
}

VMKIT_DECL local_object* escape_analysis::confined(ir::node& value) {
    const std::uint32_t id = value.origin().id;
    local_object* const found = id < object_at_.size() ? object_at_[id] : nullptr;
    return found != nullptr && !found->escapes ? found : nullptr;
}

VMKIT_DECL bool escape_analysis::is_harmless(ir::node& user, std::size_t input_index, local_object& used) {
    const bool is_box = used.primitive != nullptr;
    switch (user.what) {
    case ir::op::refine:
    case ir::op::class_of:
    case ir::op::array_length: return true;
    case ir::op::lock:
    case ir::op::unlock: return !is_box;
    case ir::op::guard: return outcome_of(user) == true;
    case ir::op::branch:
    case ir::op::test: return outcome_of(user).has_value();

    case ir::op::phi: {
        local_object* const merging = confined(user);
        if (merging != nullptr) merging->held.push_back(&used);
        return merging != nullptr;
    }
    case ir::op::load_field:
    case ir::op::load_element: {
        const std::optional<std::size_t> index = member_of(used, user);
        if (index) used.members[*index].is_loaded = true;
        return index.has_value();
    }
    case ir::op::store_field:
    case ir::op::store_element: {
        if (input_index != 0) {
            local_object* const holder = confined(user.input(0));
            if (holder != nullptr) holder->held.push_back(&used);
            return holder != nullptr;
        }
        const std::optional<std::size_t> index = member_of(used, user);
        if (index) used.members[*index].stores.push_back(&user);
        return index.has_value();
    }
    default: return false;
    }
}

/// An access that does not fit the object stands on a path that cannot be taken, but that is still in the graph.
VMKIT_DECL std::optional<std::size_t> escape_analysis::member_of(local_object& holder, const ir::node& access) const {
    const ir::storage stored = access.stored == ir::storage::uint16 ? ir::storage::int16 : access.stored;
    const std::uint32_t size = ir::size_of(stored, layout_);
    const bool is_element = access.is(ir::op::load_element) || access.is(ir::op::store_element);
    if (holder.primitive != nullptr || is_element != holder.made->is(ir::op::allocate_array)) return {};

    auto offset = static_cast<std::uint32_t>(access.number);
    if (is_element) {
        const ir::node& index = access.input(1).origin();
        if (!index.is(ir::op::constant) || index.signed_value() < 0 || index.signed_value() >= holder.length) return {};
        if (size != 1U << holder.type->element_shift) return {};
        offset = layout_.elements_offset + static_cast<std::uint32_t>(index.signed_value()) * size;
    } else if (offset + size > holder.type->instance_size) {
        return {};
    }

    for (std::size_t index = 0; index < holder.members.size(); ++index) {
        const local_object::member& known = holder.members[index];
        if (known.offset == offset && known.stored == stored) return index;
        if (known.offset < offset + size && offset < known.offset + ir::size_of(known.stored, layout_)) return {};
    }
    if (holder.members.size() == escapes::most_members) return {};
    holder.members.push_back({offset, stored});
    return holder.members.size() - 1;
}

VMKIT_DECL std::optional<bool> escape_analysis::outcome_of(const ir::node& conditional) {
    if (conditional.question == ir::condition::equal) {
        ir::node& left = conditional.input(0).origin();
        ir::node& right = conditional.input(1).origin();
        const auto is_box = [&](ir::node& value) {
            const local_object* const object = confined(value);
            return object != nullptr && object->primitive != nullptr;
        };
        // A box may be the cache's, which others can see.
        if (&left != &right && !left.is_null() && !right.is_null() && (is_box(left) || is_box(right))) return {};
        return (&left == &right) != conditional.is_negated;
    }

    const local_object* const asked = confined(conditional.input(0));
    if (asked == nullptr) return {};
    ir::node exact{.what = ir::op::parameter, .result = ir::type::reference};
    exact.facts = {.is_non_null = true, .is_exact = true, .bound = asked->type};
    ir::node* inputs[]{&exact, conditional.inputs.back()};
    ir::node sharpened = conditional;
    sharpened.inputs = {inputs, conditional.inputs.size()};
    return ir::decide(sharpened);
}

/// No phi can merge objects that are gone. So one may only be a member that keeps its first value, and is never read.
VMKIT_DECL void escape_analysis::follow_stores(local_object& holder) {
    for (const local_object::member& each : holder.members) {
        const bool is_settled = each.stores.size() == 1 && each.stores[0]->owner == holder.made->owner;
        if (each.stored != ir::storage::reference || (is_settled && !each.is_loaded)) continue;
        for (ir::node* store : each.stores) {
            if (local_object* const stored = confined(*store->inputs.back())) stored->escapes = true;
        }
    }
}

/// A phi of boxes and its inputs are one object, and deoptimisation would make two of it. So such a family stays if one
/// of them escapes or is stored, or if one state names two of them.
VMKIT_DECL void escape_analysis::keep_identities(const ir::graph& graph, const std::vector<merged_box>& merged) {
    std::vector<std::size_t> parent(objects_.size());
    std::iota(parent.begin(), parent.end(), 0);
    std::vector<bool> is_merged(objects_.size());
    const auto number_of = [this](const local_object* box) { return static_cast<std::size_t>(box - objects_.data()); };
    const auto family_of = [&](const local_object* box) {
        std::size_t found = number_of(box);
        while (parent[found] != found) found = parent[found] = parent[parent[found]];
        return found;
    };
    for (const merged_box& each : merged) {
        local_object* const phi = object_at_[each.boxes->id];
        if (phi == nullptr) continue;
        for (ir::node* input : each.boxes->inputs) {
            local_object* const box = object_at_[input->origin().id];
            phi->escapes |= box == nullptr;
            if (box == nullptr) continue;
            box->held.push_back(phi);
            phi->held.push_back(box);
            is_merged[number_of(box)] = is_merged[number_of(phi)] = true;
            parent[family_of(box)] = family_of(phi);
        }
    }

    std::vector<std::pair<const ir::node*, const local_object*>> last_named(objects_.size());
    for (ir::block* block : graph.blocks) {
        for (ir::node* user : block->nodes) {
            const bool stores = user->is(ir::op::store_field) || user->is(ir::op::store_element);
            local_object* const stored = stores ? confined(*user->inputs.back()) : nullptr;
            if (stored != nullptr && is_merged[number_of(stored)]) stored->escapes = true;
            ir::for_each_state_value(*user, [&](ir::node* held) {
                local_object* const box = confined(*held);
                if (box == nullptr) return;
                const auto [earlier_user, earlier] = std::exchange(last_named[family_of(box)], {user, box});
                box->escapes |= earlier_user == user && earlier != box;
            });
        }
    }
}

VMKIT_DECL void escape_analysis::spread_escapes() {
    std::vector<local_object*> waiting;
    for (local_object& each : objects_) {
        if (each.escapes) waiting.push_back(&each);
    }
    while (!waiting.empty()) {
        const local_object* const holder = waiting.back();
        waiting.pop_back();
        for (local_object* each : holder->held) {
            if (!std::exchange(each->escapes, true)) waiting.push_back(each);
        }
    }
}

}  // namespace vmkit::compiler::passes
