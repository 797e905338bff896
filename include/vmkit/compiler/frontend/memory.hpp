#pragma once

#include <algorithm>

#include <vmkit/compiler/frontend/guards.hpp>

/// Fields, elements and raw memory, with the loads that are known to give constants.
namespace vmkit::compiler::frontend {

inline node& load_class(graph_cursor& at, node& instance) {
    return at.add({.what = op::class_of, .result = ir::type::int32}, {&at.best_known(instance)});
}

inline node& load_metadata(graph_cursor& at, node& record, std::int64_t offset,
                           ir::storage stored = ir::storage::int32) {
    return at.add({.what = op::load_metadata, .result = ir::type::int32, .stored = stored, .number = offset},
                  {&record});
}

inline node& load_length(graph_cursor& at, node& array) {
    if (array.origin().is(op::object_constant)) return at.int_constant(at.program.length_of(array.origin()));
    return at.add({.what = op::array_length, .result = ir::type::int32}, {&at.best_known(array)});
}

/// Of a field that no class file need declare.
inline node& load_at(graph_cursor& at, node& holder, std::uint32_t offset, ir::storage stored, memory_order order = {},
                     ir::reference_facts facts = {}) {
    const node pattern{.what = op::load_field,
                       .result = type_of(stored),
                       .stored = stored,
                       .order = order,
                       .number = offset,
                       .facts = facts};
    return at.add(pattern, {&holder});
}

inline node& load_field(graph_cursor& at, node& holder, const field& loaded, memory_order order) {
    if (holder.origin().is(op::object_constant)) {
        if (node* const known = at.program.constant_field(holder.origin(), loaded)) return *known;
    }
    return load_at(at, holder, loaded.offset, storage_of(loaded.type), order,
                   at.program.declared(*loaded.holder, loaded.descriptor()));
}

/// For `getfield` and `getstatic`. A final field of a new object gives what its constructor stored, behind a guard if
/// something may have changed it.
inline node& load_named_field(graph_cursor& at, node& holder, const field& named) {
    std::vector<path::final_field>& finals = at.way().final_fields;
    const auto known = std::ranges::find_if(finals, [&](const auto& each) { return each.is_at(holder, named.offset); });
    if (known != finals.end() && !known->is_in_doubt) return known->store->input(1);

    node& loaded = load_field(at, holder, named, code::op::order_of_field(named.is_volatile()));
    if (known == finals.end()) return loaded;
    node& stored = known->store->input(1);
    const bool guides_inlining = stored.facts.is_exact && !stored.origin().is(op::box);
    if (!guides_inlining || !may_speculate(at, deopt_reason::changed_final)) return loaded;
    known->is_in_doubt = false;
    guard(at, {.reason = deopt_reason::changed_final}, loaded, &stored);
    return stored;
}

inline node& store_field(graph_cursor& at, node& holder, std::uint32_t offset, ir::storage stored, node& written,
                         memory_order order) {
    std::erase_if(at.way().final_fields, [&](const path::final_field& known) { return known.is_at(holder, offset); });
    return at.add({.what = op::store_field, .stored = stored, .order = order, .number = offset}, {&holder, &written});
}

/// For `putfield`. Which lambda or which list an object was made with decides much of what can be inlined next.
inline void remember_if_final(graph_cursor& at, node& store, std::uint16_t pool_index) {
    if (!store.input(0).origin().is(op::allocate_instance) || store.stored != ir::storage::reference) return;
    const field& named = at.program.field_at(at.current().running, pool_index, false);
    if (named.is_final()) path::remember(at.way().final_fields, {&store});
}

inline node& load_element(graph_cursor& at, node& array, node& index, ir::storage stored) {
    if (array.origin().is(op::object_constant) && index.is(op::constant)) {
        if (node* const known = at.program.constant_element(array.origin(), index.signed_value())) return *known;
    }
    ir::reference_facts facts;
    if (const java_class* const type = array.facts.bound;
        stored == ir::storage::reference && type != nullptr && type->is_array()) {
        // The runtime checks each store, so even an interface holds here.
        facts = {false, type->component->is_final() && !type->component->is_array(), type->component};
    }
    return at.add({.what = op::load_element, .result = type_of(stored), .stored = stored, .facts = facts},
                  {&array, &index});
}

/// A load may be replaced by the stored value, and what then uses it must depend on the store check.
inline void store_element(graph_cursor& at, node& array, node& index, ir::storage stored, node& written) {
    at.add({.what = op::store_element, .stored = stored}, {&array, &index, &at.best_known(written)});
}

/// The field that an Unsafe access with a constant offset stands for, as those of method and variable handles do.
inline const field* field_meant_by(graph_cursor& at, node& base, node& offset, ir::storage stored) {
    if (!offset.is(op::constant) || !base.facts.is_non_null) return nullptr;
    const java_class* type = base.facts.bound;
    const bool is_static = type == at.around.vm.core.class_class && offset.number >= type->instance_size;
    if (is_static) type = base.origin().is(op::object_constant) ? &at.program.class_of_mirror(base.origin()) : nullptr;
    for (; type != nullptr; type = is_static ? nullptr : type->super.get()) {
        for (const field& each : type->fields) {
            if (each.is_static() != is_static || each.offset != offset.number) continue;
            const bool is_referent = type->name() == "java/lang/ref/Reference" && each.name() == "referent";
            return storage_of(each.type) == stored && !is_referent ? &each : nullptr;
        }
    }
    return nullptr;
}

inline node& load_raw(graph_cursor& at, node& base, node& offset, ir::storage stored, memory_order order) {
    if (const field* const meant = field_meant_by(at, base, offset, stored)) return load_field(at, base, *meant, order);
    const bool is_of_array = base.facts.bound != nullptr && base.facts.bound->is_array();
    return at.add({.what = op::load_raw,
                   .result = type_of(stored),
                   .stored = stored,
                   .order = order,
                   .may_be_weak = !is_of_array},
                  {&base, &offset});
}

inline void store_raw(graph_cursor& at, node& base, node& offset, ir::storage stored, node& written,
                      memory_order order) {
    if (const field* const meant = field_meant_by(at, base, offset, stored)) {
        store_field(at, base, meant->offset, stored, written, order);
    } else {
        at.add({.what = op::store_raw, .stored = stored, .order = order}, {&base, &offset, &written});
    }
}

}  // namespace vmkit::compiler::frontend
