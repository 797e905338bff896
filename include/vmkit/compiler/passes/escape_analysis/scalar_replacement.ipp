#pragma once

#include <algorithm>
#include <utility>

#include <vmkit/compiler/compilation.hpp>
#include <vmkit/compiler/passes/escape_analysis/scalar_replacement.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::compiler::passes {

namespace scalars {

inline void require_balance(bool is_balanced) {
    if (!is_balanced) throw abandoned{"the locks of a removed object do not balance", true};
}

}  // namespace scalars

VMKIT_DECL scalar_replacement::scalar_replacement(ir::graph& graph, escape_analysis& analysis)
    : graph_{graph}, analysis_{analysis}, index_of_(graph.node_count()) {
    for (local_object& each : analysis.objects()) {
        if (each.escapes) continue;
        index_of_[each.made->id] = static_cast<std::uint32_t>(objects_.size());
        objects_.push_back(&each);
        stand_ins_.push_back(&graph.make_node({.what = ir::op::removed_object,
                                               .result = ir::type::reference,
                                               .is_box = each.primitive != nullptr,
                                               .allocation_site = each.made->allocation_site,
                                               .number = each.length,
                                               .subject = each.type,
                                               .facts = {.is_non_null = true, .is_exact = true, .bound = each.type}}));
    }
    table_.resize(graph.blocks.size() * objects_.size(), absent);
    reached_.resize(objects_.size());
}

VMKIT_DECL bool scalar_replacement::run() {
    if (objects_.empty()) return false;
    for (ir::block* block : graph_.blocks) {
        enter(*block);
        for (ir::node* phi : block->phis) {
            if (local_object* const box = analysis_.confined(*phi)) create(*block, *box);
        }
        for (ir::node* each : block->nodes) {
            each->removed = describe(*block, each->state, each->removed);
            rewrite(*each);
        }
    }
    close_loops();
    for (const auto& [old, by] : replacements_) ir::graph::replace(*old, *by);
    return true;
}

VMKIT_DECL std::uint32_t& scalar_replacement::version_index(const ir::block& block, std::size_t object) {
    return table_[block.index * objects_.size() + object];
}

VMKIT_DECL scalar_replacement::version& scalar_replacement::writable(const ir::block& block, std::size_t object) {
    if (version_at(block, object).writer != &block) {
        versions_.push_back(version{version_at(block, object)});
        versions_.back().writer = &block;
        version_index(block, object) = static_cast<std::uint32_t>(versions_.size() - 1);
    }
    return version_at(block, object);
}

/// An object is there if it is there on every way in, which is to say that its allocation dominates the block.
VMKIT_DECL void scalar_replacement::enter(ir::block& block) {
    if (block.predecessors.empty()) return;
    const ir::block& first = *block.predecessors[0];
    const bool is_header = block.is_loop_header();
    if (is_header) block.entry_removed = describe(first, block.entry_state, block.entry_removed);

    for (std::size_t object = 0; object < objects_.size(); ++object) {
        if (version_index(*block.dominator, object) == absent) continue;
        version_index(block, object) = version_index(first, object);
        is_header ? open_loop(block, object) : merge(block, object);
    }
}

VMKIT_DECL void scalar_replacement::merge(ir::block& block, std::size_t object) {
    const auto& ways = block.predecessors;
    const std::uint32_t first = version_index(block, object);
    if (std::all_of(ways.begin(), ways.end(), [&](ir::block* way) { return version_index(*way, object) == first; })) {
        return;
    }
    version& merged = writable(block, object);
    for (ir::block* way : ways) scalars::require_balance(version_at(*way, object).lock_count == merged.lock_count);

    for (std::size_t member = 0; member < merged.values.size(); ++member) {
        ir::node*& value = merged.values[member];
        const auto agrees = [&](ir::block* way) { return version_at(*way, object).values[member] == value; };
        if (std::all_of(ways.begin(), ways.end(), agrees)) continue;
        value = &add_phi(block, objects_[object]->members[member].stored, *value);
        for (std::size_t way = 1; way < ways.size(); ++way) {
            value->inputs[way] = version_at(*ways[way], object).values[member];
        }
    }
}

VMKIT_DECL void scalar_replacement::open_loop(ir::block& header, std::size_t object) {
    const std::vector<local_object::member>& members = objects_[object]->members;
    for (std::size_t member = 0; member < members.size(); ++member) {
        const std::vector<ir::node*>& stores = members[member].stores;
        const auto next_store = std::partition_point(
            stores.begin(), stores.end(), [&](const ir::node* store) { return store->owner->index < header.index; });
        if (next_store == stores.end() || (*next_store)->owner->index >= header.enclosing->end) continue;

        ir::node*& value = writable(header, object).values[member];
        value = &add_phi(header, members[member].stored, *value);
        open_phis_.push_back({value, object, member});
    }
}

VMKIT_DECL ir::node& scalar_replacement::add_phi(ir::block& block, ir::storage stored, ir::node& first) {
    const std::vector<ir::node*> inputs(block.predecessors.size(), &first);
    ir::node& phi = graph_.make_node({.what = ir::op::phi, .result = ir::type_of(stored)}, inputs);
    phi.owner = &block;
    block.phis.push_back(&phi);
    return phi;
}

VMKIT_DECL void scalar_replacement::close_loops() {
    for (const open_phi& each : open_phis_) {
        const auto& ways = each.phi->owner->predecessors;
        for (std::size_t way = 1; way < ways.size(); ++way) {
            each.phi->inputs[way] = version_at(*ways[way], each.object).values[each.member];
        }
    }
    for (const ir::loop* loop : graph_.loops) {
        const auto& ways = loop->header->predecessors;
        for (std::size_t object = 0; object < objects_.size(); ++object) {
            if (version_index(*ways[0], object) == absent) continue;
            const unsigned on_entry = version_at(*ways[0], object).lock_count;
            for (ir::block* way : ways) scalars::require_balance(version_at(*way, object).lock_count == on_entry);
        }
    }
}

VMKIT_DECL void scalar_replacement::create(const ir::block& block, local_object& object) {
    version fresh{&block, {}};
    for (const local_object::member& each : object.members) {
        fresh.values.push_back(object.primitive != nullptr ? object.primitive
                                                           : &graph_.constant(ir::type_of(each.stored), 0));
    }
    version_index(block, index_of(object)) = static_cast<std::uint32_t>(versions_.size());
    versions_.push_back(std::move(fresh));
    replacements_.emplace_back(object.made, stand_ins_[index_of(object)]);
}

VMKIT_DECL void scalar_replacement::rewrite(ir::node& user) {
    const ir::block& block = *user.owner;
    if (user.is(ir::op::guard) || user.is(ir::op::branch) || user.is(ir::op::test)) return settle(user);
    if (local_object* const made = analysis_.confined(user); made != nullptr && made->made == &user) {
        return create(block, *made);
    }
    local_object* const object = user.inputs.empty() ? nullptr : analysis_.confined(user.input(0));
    if (object == nullptr) return;

    ir::node* result = &graph_.constant(ir::type::none, 0);
    switch (user.what) {
    case ir::op::load_field:
    case ir::op::load_element: return load(user, *object);
    case ir::op::refine: result = user.inputs[0]; break;
    case ir::op::class_of: result = &graph_.constant(ir::type::int32, address_of(object->type)); break;
    case ir::op::array_length:
        result = &graph_.constant(ir::type::int32, static_cast<std::uint32_t>(object->length));
        break;
    case ir::op::lock: ++writable(block, index_of(*object)).lock_count; break;
    case ir::op::unlock: scalars::require_balance(writable(block, index_of(*object)).lock_count-- != 0); break;
    default: writable(block, index_of(*object)).values[*analysis_.member_of(*object, user)] = user.inputs.back();
    }
    replacements_.emplace_back(&user, result);
}

VMKIT_DECL void scalar_replacement::settle(ir::node& conditional) {
    const auto is_confined = [&](ir::node* input) { return analysis_.confined(*input) != nullptr; };
    if (std::none_of(conditional.inputs.begin(), conditional.inputs.end(), is_confined)) return;

    const bool holds = *analysis_.outcome_of(conditional);
    if (conditional.is(ir::op::guard)) {
        replacements_.emplace_back(&conditional, conditional.inputs[0]);
    } else if (conditional.is(ir::op::test)) {
        replacements_.emplace_back(&conditional, &graph_.constant(ir::type::int32, holds ? 1 : 0));
    } else {
        conditional.question = ir::condition::equal;
        conditional.is_negated = !holds;
        conditional.subject = nullptr;
        conditional.inputs = graph_.make_array<ir::node*>(2);
        std::fill_n(conditional.inputs.begin(), 2, &graph_.constant(ir::type::int32, 0));
    }
}

VMKIT_DECL void scalar_replacement::load(ir::node& access, local_object& holder) {
    ir::node* const value = version_at(*access.owner, index_of(holder)).values[*analysis_.member_of(holder, access)];
    const bool is_narrow = access.result == ir::type::int32 && access.stored != ir::storage::int32;
    if (!is_narrow) {
        replacements_.emplace_back(&access, value);
        return;
    }
    access.what = ir::op::narrow;
    access.order = ir::memory_order::plain;
    access.number = 0;
    access.inputs = access.inputs.first(1);
    access.inputs[0] = value;
}

/// Adds to the objects that earlier runs removed those that the state reaches, as they are now.
VMKIT_DECL std::span<ir::object_state> scalar_replacement::describe(const ir::block& block,
                                                                    const ir::frame_state* state,
                                                                    std::span<ir::object_state> known) {
    ++description_count_;
    std::vector<ir::object_state> found;
    const auto reach = [&](ir::node& value) {
        const local_object* const object = value.result == ir::type::reference ? analysis_.confined(value) : nullptr;
        if (object == nullptr) return;
        const std::size_t index = index_of(*object);
        if (std::exchange(reached_[index], description_count_) == description_count_) return;

        const version& now = version_at(block, index);
        const std::span members = graph_.make_array<ir::object_state::member>(now.values.size());
        std::size_t count = 0;
        for (std::size_t member = 0; member < now.values.size(); ++member) {
            ir::node* const held = now.values[member];
            if (held->is(ir::op::constant) && held->number == 0 && object->primitive == nullptr) continue;
            members[count++] = {object->members[member].offset, object->members[member].stored, held};
        }
        found.push_back({stand_ins_[index], members.first(count), now.lock_count});
    };

    for (; state != nullptr; state = state->caller) {
        for (const ir::frame_state::entry& each : state->values) reach(*each.held);
    }
    for (const ir::object_state& object : known) {
        for (const ir::object_state::member& each : object.members) reach(*each.held);
    }
    for (std::size_t index = 0; index < found.size(); ++index) {
        const std::span members = found[index].members;
        for (const ir::object_state::member& each : members) reach(*each.held);
    }
    if (found.empty()) return known;

    const std::span all = graph_.make_array<ir::object_state>(known.size() + found.size());
    std::copy(found.begin(), found.end(), std::copy(known.begin(), known.end(), all.begin()));
    return all;
}

}  // namespace vmkit::compiler::passes
