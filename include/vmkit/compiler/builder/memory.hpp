#pragma once

#include <vmkit/compiler/builder/values.hpp>

namespace vmkit::compiler::builder {

/// The second layer: fields, elements and raw memory, with the loads that are known to give constants.
class memory : public values {
public:
    using values::values;

    struct place {
        enum class kind : std::uint8_t { field, element, raw };

        kind what;
        node* holder;
        /// An element's index, or a raw offset.
        node* position = nullptr;
        std::uint32_t offset = 0;
    };

    place field(node& holder, std::uint32_t offset) {
        return {place::kind::field, &path_.best_known(holder), nullptr, offset};
    }
    place element(auto, node& array, node&) { return {place::kind::element, &path_.best_known(array), checked_index_}; }
    static place raw(node& base, node& offset) { return {place::kind::raw, &base, &offset}; }

    template <class Stored>
    typed<code::widened<Stored>> load(code::stored_as<Stored>, const place& from, memory_order order = {}) {
        return {&load_from(from, storage_for<Stored>, order)};
    }

    template <class Stored>
    void store(code::stored_as<Stored>, const place& to, node& stored, memory_order order = {}) {
        node& narrowed = std::same_as<Stored, bool> ? masked(stored, int_constant(1)) : stored;
        store_to(to, storage_for<Stored>, narrowed, order);
    }

    template <class Stored>
    typed<code::widened<Stored>> load_static(code::stored_as<Stored>, low_ptr<reference> mirror, std::uint32_t, bool) {
        return {&load_named_field(oracle_.constant_in(*mirror), true)};
    }

    template <class T>
    typed<T> compare_exchange(const place& at, typed<T> expected, typed<T> desired) {
        const node pattern{.what = op::compare_exchange,
                           .result = type_for<T>,
                           .stored = storage_for<T>,
                           .order = memory_order::sequential};
        return {&add(pattern, {at.holder, at.position, expected.held, desired.held})};
    }

    void fence(memory_order order) { add({.what = op::fence, .order = order}); }
    void spin_wait() { add({.what = op::spin_wait, .order = memory_order::opaque}); }

    typed<reference> load_cell(low_ptr<reference> cell) { return {&oracle_.constant_in(*cell)}; }

    typed<int32> length_of(node& array) {
        if (array.origin().is(op::object_constant)) return {&int_constant(oracle_.length_of(array.origin()))};
        return {&add({.what = op::array_length, .result = ir::type::int32}, {&path_.best_known(array)})};
    }

    bool check_index(node& array, node& index) {
        checked_index_ = guard({.question = condition::below}, index, length_of(array).held);
        return checked_index_ != nullptr;
    }

    typed<int32> narrow_if_boolean_array(node& array, node& stored) {
        if (stored.is(op::constant) && (stored.number & ~1) == 0) return {&stored};
        return {&masked(stored, metadata(class_of(array), offset_of(&java_class::byte_store_mask), ir::storage::int8))};
    }

protected:
    node& class_of(node& instance) {
        return add({.what = op::class_of, .result = ir::type::int32}, {&path_.best_known(instance)});
    }

    node& metadata(node& record, std::int64_t offset, ir::storage stored = ir::storage::int32) {
        return add({.what = op::load_metadata, .result = ir::type::int32, .stored = stored, .number = offset},
                   {&record});
    }

    /// Of a field that no class file need declare.
    node& load_at(node& holder, std::uint32_t offset, ir::storage stored, memory_order order,
                  ir::reference_facts facts = {}) {
        return add({.what = op::load_field,
                    .result = type_of(stored),
                    .stored = stored,
                    .order = order,
                    .number = offset,
                    .facts = facts},
                   {&holder});
    }

private:
    node& masked(node& number, node& mask) {
        return add({.what = op::bit_and, .result = ir::type::int32}, {&number, &mask});
    }

    [[gnu::noinline]] node& load_from(const place& from, ir::storage stored, memory_order order) {
        if (from.what == place::kind::field) return load_named_field(*from.holder, false);
        if (from.what == place::kind::element) return load_element(*from.holder, *from.position, stored);
        if (const vmkit::field* const meant = field_meant_by(from, stored))
            return load_field(*from.holder, *meant, order);
        return add({.what = op::load_raw, .result = type_of(stored), .stored = stored, .order = order},
                   {from.holder, from.position});
    }

    /// The one that the current instruction names.
    node& load_named_field(node& holder, bool is_static) {
        const vmkit::field& named = oracle_.field_at(scope_->running, pool_index_, is_static);
        const auto known = std::ranges::find_if(
            path_.final_fields, [&](const path::final_field& each) { return each.is_at(holder, named.offset); });
        if (known != path_.final_fields.end() && !known->is_in_doubt) return known->store->input(1);

        node& loaded = load_field(holder, named, code::op::order_of_field(named.is_volatile()));
        if (known == path_.final_fields.end()) return loaded;
        node& stored = known->store->input(1);
        const bool guides_inlining = stored.facts.is_exact && !stored.origin().is(op::box);
        if (!guides_inlining || !may_guess(leave_reason::changed_final)) return loaded;
        known->is_in_doubt = false;
        guard({.reason = leave_reason::changed_final}, loaded, &stored);
        return stored;
    }

    node& load_field(node& holder, const vmkit::field& loaded, memory_order order) {
        if (holder.origin().is(op::object_constant)) {
            if (node* const known = oracle_.constant_field(holder.origin(), loaded)) return *known;
        }
        return load_at(holder, loaded.offset, storage_of(loaded.type), order,
                       oracle_.declared(*loaded.holder, loaded.descriptor()));
    }

    node& load_element(node& array, node& index, ir::storage stored) {
        if (array.origin().is(op::object_constant) && index.is(op::constant)) {
            if (node* const known = oracle_.constant_element(array.origin(), index.signed_value())) return *known;
        }
        ir::reference_facts facts;
        if (const java_class* const type = array.facts.bound;
            stored == ir::storage::reference && type != nullptr && type->is_array()) {
            // The runtime checks each store, so even an interface holds here.
            facts = {false, type->component->is_final() && !type->component->is_array(), type->component};
        }
        return add({.what = op::load_element, .result = type_of(stored), .stored = stored, .facts = facts},
                   {&array, &index});
    }

    [[gnu::noinline]] void store_to(const place& to, ir::storage stored, node& written, memory_order order) {
        if (to.what == place::kind::element) {
            // A load may be replaced by this value, and what then uses it must depend on the store check.
            add({.what = op::store_element, .stored = stored}, {to.holder, to.position, &path_.best_known(written)});
        } else if (to.what == place::kind::field) {
            remember_if_final(store_field(*to.holder, to.offset, stored, written, order));
        } else if (const vmkit::field* const meant = field_meant_by(to, stored)) {
            store_field(*to.holder, meant->offset, stored, written, order);
        } else {
            add({.what = op::store_raw, .stored = stored, .order = order}, {to.holder, to.position, &written});
        }
    }

    node& store_field(node& holder, std::uint32_t offset, ir::storage stored, node& written, memory_order order) {
        std::erase_if(path_.final_fields, [&](const path::final_field& known) { return known.is_at(holder, offset); });
        return add({.what = op::store_field, .stored = stored, .order = order, .number = offset}, {&holder, &written});
    }

    /// Which lambda or which list an object was made with decides much of what can be inlined next.
    void remember_if_final(node& store) {
        if (!store.input(0).origin().is(op::allocate_instance) || store.stored != ir::storage::reference) return;
        if (oracle_.field_at(scope_->running, pool_index_, false).is_final())
            path::remember(path_.final_fields, {&store});
    }

    /// The field that an Unsafe access with a constant offset stands for, as those of method and variable handles do.
    const vmkit::field* field_meant_by(const place& at, ir::storage stored) {
        if (!at.position->is(op::constant) || !at.holder->facts.is_non_null) return nullptr;
        const java_class* type = at.holder->facts.bound;
        const bool is_static = type == around_.vm.core.class_class && at.position->number >= type->instance_size;
        if (is_static)
            type =
                at.holder->origin().is(op::object_constant) ? &oracle_.class_of_mirror(at.holder->origin()) : nullptr;
        for (; type != nullptr && !type->is_reference(); type = is_static ? nullptr : type->super.get()) {
            for (const vmkit::field& each : type->fields) {
                if (each.is_static() != is_static || each.offset != at.position->number) continue;
                return storage_of(each.type) == stored ? &each : nullptr;
            }
        }
        return nullptr;
    }

    node* checked_index_ = nullptr;
};

}  // namespace vmkit::compiler::builder
