#pragma once

#include <vmkit/compiler/ir/memory_model.hpp>
#include <vmkit/compiler/x64/code_generator.hpp>
#include <vmkit/compiler/x64/generator/registers.hpp>

namespace vmkit::compiler::x64::generator {

inline ir::node& input(const ir::node& user, std::size_t index) { return user.input(index).origin(); }

/// Builds one instruction's operands, and knows which nodes can become part of it.
class instruction_builder {
public:
    instruction_builder(regalloc::program& code, const object_layout& layout)
        : code_{code}, layout_{layout}, facts_{code.graph.make_array<node_facts>(code.graph.node_count())} {
        survey();
    }

    /// The instruction in hand.
    instruction made;

    void begin(ir::node& selected) {
        made = {.source = &selected, .has_result = selected.result != ir::type::none && !selected.is(op::guard)};
        operands_.clear();
        address_parts_.clear();
    }

    instruction finish() {
        const auto first_part = static_cast<std::int8_t>(operands_.size());
        if (made.memory.base >= 0) made.memory.base += first_part;
        if (made.memory.index >= 0) made.memory.index += first_part;
        operands_.insert(operands_.end(), address_parts_.begin(), address_parts_.end());
        for (operand& each : operands_) {
            if (each.need == demand::nothing) continue;
            each.is_late |= made.writes_early;
            facts_[each.value->id].is_needed = true;
        }
        made.operands = code_.copy(operands_);
        regalloc::for_each_kept_value(*made.source, [&](const ir::node& value) { facts_[value.id].is_needed = true; });
        return made;
    }

    /// By an instruction selected so far.
    bool is_needed(const ir::node& value) const { return facts_[value.id].is_needed; }

    void use(ir::node& value, demand need, bool is_late = false) { operands_.push_back({{&value}, need, is_late}); }
    void use_register(ir::node& value) { use(value, demand::in_register); }

    void use_immediate_or(ir::node& value, demand need) { use(value, is_immediate(value) ? demand::nothing : need); }

    /// As an instruction's register-or-memory operand.
    void use_readable(ir::node& value, bool is_late = false) {
        if (!is_foldable_load(value))
            return use(value,
                       value.is(op::constant) && !is_floating(value) ? demand::in_register : demand::register_or_home,
                       is_late);
        use_memory(value);
    }

    void use_memory(const ir::node& load) {
        operands_.push_back({});
        address_memory_of(load);
        for (operand& part : address_parts_) part.is_late = true;
    }

    /// Its one user is the node being selected, in the same block.
    bool is_absorbable(const ir::node& value, op what) const {
        return value.is(what) && facts_[value.id].uses == 1 && value.owner == made.source->owner;
    }

    /// A load of a field, an element or metadata, which gives the same if the node being selected does it.
    bool can_be_read_here(const ir::node& value) const {
        if (!is_plain_load(value) && !value.is(op::load_metadata)) return false;
        if (!is_absorbable(value, value.what)) return false;
        return facts_[value.id].writes_before == facts_[made.source->id].writes_before;
    }

    bool is_foldable_load(const ir::node& value) const {
        if (is_absorbable(value, op::array_length)) return true;
        if (is_absorbable(value, op::class_of)) return !layout_.packs_class();
        return can_be_read_here(value) && value.stored >= ir::storage::int32 && value.stored != ir::storage::reference;
    }

    static bool is_small_constant(const ir::node& value) {
        constexpr std::int64_t greatest_folded = 1 << 24;
        return value.is(op::constant) && value.signed_value() > -greatest_folded &&
               value.signed_value() < greatest_folded;
    }

    /// 2, 4 or 8 if it is a shift that an address can do, else 1.
    unsigned scale_of(const ir::node& value) const {
        if (!is_absorbable(value, op::shift_left) || !input(value, 1).is(op::constant)) return 1;
        const auto count = static_cast<std::uint64_t>(input(value, 1).number);
        return count <= 3 ? 1U << count : 1;
    }

    void set_base(ir::node& base) { made.memory.base = add_address_part(base); }

    void set_index(ir::node& index, unsigned scale) {
        made.memory.index = add_address_part(index);
        made.memory.scale = static_cast<std::uint8_t>(scale);
    }

    /// Makes the instruction's memory operand what a load or a store accesses.
    void address_memory_of(const ir::node& access) {
        if (is_raw(access)) return address_raw(input(access, 0), input(access, 1));
        set_base(input(access, 0));
        made.memory.is_low = access.is(op::load_metadata) || access.is(op::load_cell);
        std::int32_t& displacement = made.memory.displacement;
        switch (access.what) {
        case op::array_length: displacement = static_cast<std::int32_t>(layout_.length_offset); break;
        case op::class_of: displacement = static_cast<std::int32_t>(layout_.class_offset); break;
        case op::load_cell: break;
        case op::load_element:
        case op::store_element: return address_element(access);
        default: displacement = static_cast<std::int32_t>(access.number);
        }
    }

private:
    struct node_facts {
        std::uint32_t uses = 0;
        std::uint32_t uses_as_index = 0;
        /// How many nodes that write or collect come before it.
        std::uint32_t writes_before = 0;
        bool is_needed = false;
        /// Of an element access: its index is a sum whose constant can go into the displacement.
        bool has_offset_index = false;
        /// The block of an access that it is the index of, beyond which it is not negative.
        const ir::block* indexes_in = nullptr;
    };

    static bool is_raw(const ir::node& access) {
        return access.is(op::load_raw) || access.is(op::store_raw) || access.is(op::compare_exchange);
    }

    void survey() {
        std::uint32_t writes = 0;
        for (const ir::block* within : code_.graph.blocks) {
            for (const ir::node* phi : within->phis) {
                for (ir::node* each : phi->inputs) facts_[each->origin().id].is_needed = true;
                count_inputs(*phi);
            }
            for (ir::node* each : within->nodes) {
                if (each->is(op::refine)) continue;
                count_inputs(*each);
                regalloc::for_each_kept_value(*each, [&](const ir::node& value) { ++facts_[value.id].uses; });
                if (each->is(op::load_element) || each->is(op::store_element)) survey_index(*each);
                facts_[each->id].writes_before = writes;
                const ir::effects does = ir::effects_of(*each);
                writes += does.writes_memory || does.may_collect ? 1 : 0;
            }
        }
    }

    void count_inputs(const ir::node& user) {
        for (ir::node* each : user.inputs) ++facts_[each->origin().id].uses;
    }

    /// A register holds an int without its sign, so `i + c` can be split only if c is negative or i is not.
    void survey_index(const ir::node& access) {
        const ir::node& index = input(access, 1);
        ++facts_[index.id].uses_as_index;
        const auto is_valid_here = [&](const ir::node& value) {
            const ir::block* const proof = facts_[value.id].indexes_in;
            return proof != nullptr && ir::dominates(*proof, *access.owner);
        };
        if (index.is(op::add) && is_small_constant(input(index, 1))) {
            facts_[access.id].has_offset_index = input(index, 1).signed_value() < 0 || is_valid_here(input(index, 0));
        }
        if (!is_valid_here(index)) facts_[index.id].indexes_in = access.owner;
    }

    std::int8_t add_address_part(ir::node& part) {
        address_parts_.push_back({{&part}, demand::in_register});
        return static_cast<std::int8_t>(address_parts_.size() - 1);
    }

    unsigned size_of(ir::storage stored) const { return ir::size_of(stored, layout_); }

    void address_element(const ir::node& access) {
        ir::node& index = input(access, 1);
        const unsigned size = size_of(access.stored);
        std::int64_t skipped = 0;
        if (is_small_constant(index)) {
            skipped = index.signed_value();
        } else if (facts_[access.id].has_offset_index && facts_[index.id].uses == facts_[index.id].uses_as_index) {
            skipped = input(index, 1).signed_value();
            set_index(input(index, 0), size);
        } else {
            set_index(index, size);
        }
        made.memory.displacement = static_cast<std::int32_t>(layout_.elements_offset + skipped * size);
    }

    void address_raw(ir::node& base, ir::node& offset) {
        // A barrier is told of the holder, even if that is null.
        if (!base.is_null() || made.source->stored == ir::storage::reference) set_base(base);
        ir::node* variable = &offset;
        if (is_small_constant(offset) && made.memory.base >= 0) {
            made.memory.displacement = static_cast<std::int32_t>(offset.signed_value());
            return;
        }
        if (is_absorbable(offset, op::add) && is_small_constant(input(offset, 1))) {
            made.memory.displacement = static_cast<std::int32_t>(input(offset, 1).signed_value());
            variable = &input(offset, 0);
        }
        if (made.memory.base < 0) return set_base(*variable);
        if (const unsigned scale = scale_of(*variable); scale != 1) return set_index(input(*variable, 0), scale);
        set_index(*variable, 1);
    }

    regalloc::program& code_;
    const object_layout& layout_;
    std::span<node_facts> facts_;
    ir::list<operand> operands_{&code_.graph.arena()};
    ir::list<operand> address_parts_{&code_.graph.arena()};
};

}  // namespace vmkit::compiler::x64::generator
