#pragma once

#include <algorithm>
#include <utility>

#include <vmkit/compiler/x64/generator/instruction_builder.hpp>
#include <vmkit/compiler/x64/vector_loop.hpp>

namespace vmkit::compiler::x64::generator {

/// How many temporaries the recorded fast paths take.
struct heap_path_needs {
    std::uint8_t load = 0;
    std::uint8_t store = 0;
    std::uint8_t allocate = 0;
    std::uint8_t weak_load = 0;
    /// Besides rax, which a compare-and-swap wants.
    std::uint8_t lock = 0;
};

/// Turns each node into an instruction with the operands that its emitter expects. It goes backwards, so a node that
/// its users have absorbed is found to be unneeded.
class selection {
public:
    selection(regalloc::program& code, const code_target& target, heap_path_needs needs)
        : code_{code},
          cpu_{target.cpu},
          builder_{code, target.heap.layout},
          needs_{needs},
          class_temporaries_{target.heap.layout.packs_class()} {}

    void run() {
        ir::list<instruction> selected{&code_.graph.arena()};
        for (auto within = code_.blocks.rbegin(); within != code_.blocks.rend(); ++within) {
            const ir::list<ir::node*>& nodes = (*within)->source->nodes;
            selected.clear();
            for (auto each = nodes.rbegin(); each != nodes.rend(); ++each) {
                ir::node& next = **each;
                if (next.is(op::refine) ||
                    (!builder_.is_needed(next) && each != nodes.rbegin() && can_be_dropped(next)))
                    continue;
                builder_.begin(next);
                select(next);
                selected.push_back(builder_.finish());
            }
            (*within)->instructions.assign(selected.rbegin(), selected.rend());
        }
    }

private:
    using variant = instruction::variant;

    static bool can_be_dropped(const ir::node& unused) {
        const ir::effects does = ir::effects_of(unused);
        return unused.is(op::parameter) || (!does.writes_memory && !does.may_leave && !does.is_pinned);
    }

    void select(ir::node& next) {
        switch (next.what) {
        case op::add: return is_floating(next) || !select_address_sum(next) ? select_binary(next, true) : void();
        case op::multiply:
        case op::bit_and:
        case op::bit_or:
        case op::bit_xor: return select_binary(next, true);
        case op::subtract: return select_binary(next, false);
        case op::divide: return is_floating(next) ? select_binary(next, false) : select_division(next);
        case op::remainder: return is_floating(next) ? select_call(next, ~kept_by_c) : select_division(next);
        case op::shift_left:
        case op::shift_right:
        case op::unsigned_shift_right:
        case op::rotate_left: return select_shift(next);
        case op::minimum:
        case op::maximum: builder_.made.commutes = true; [[fallthrough]];
        case op::negate:
        case op::reverse_bytes:
        case op::square_root:
        case op::round: builder_.made.overwrites_operand = true; return use_registers(next);
        case op::absolute: builder_.made.writes_early = !is_floating(next); return use_registers(next);
        case op::compare: builder_.made.general_temporaries = 1; return use_registers(next);
        case op::convert:
        case op::narrow:
        case op::reinterpret:
        case op::leading_zeros:
        case op::trailing_zeros:
        case op::bit_count: builder_.made.overwrites_operand = true; return use_registers(next);
        case op::multiply_high: return select_in_rax_and_rdx(next, register_name::RDX);
        case op::fused_multiply_add: return use_registers(next);
        case op::test: builder_.made.writes_early = next.question > ir::condition::below; [[fallthrough]];
        case op::guard:
        case op::branch: return select_condition(next);
        case op::select:
            select_comparison(next);
            builder_.use_register(input(next, 2));
            return builder_.use_register(input(next, 3));
        case op::switch_on: builder_.made.general_temporaries = 1; return use_registers(next);
        case op::raise: return use_registers(next);
        case op::return_value: builder_.made.convenient = register_name::RAX; [[fallthrough]];
        case op::keep_alive: return use_anywhere(next);
        case op::call:
            builder_.made.may_collect = true;
            builder_.made.convenient = register_name::RAX;
            return select_call(next, usable_registers);
        case op::call_leaf: return select_call(next, ~kept_by_c);
        case op::vector_loop: return select_vector_loop(next);
        default: return select_for_objects(next);
        }
    }

    void select_for_objects(ir::node& next) {
        const bool is_reference = next.stored == ir::storage::reference;
        switch (next.what) {
        case op::load_field:
        case op::load_element:
        case op::load_raw:
            if (is_reference)
                builder_.made.general_temporaries =
                    std::max<std::uint8_t>(needs_.load, next.may_be_weak ? needs_.weak_load : 0);
            [[fallthrough]];
        case op::array_length:
        case op::class_of:
        case op::load_metadata:
        case op::load_cell: return builder_.address_memory_of(next);
        case op::store_field:
        case op::store_element:
        case op::store_raw:
            builder_.made.general_temporaries = is_reference ? needs_.store : 0;
            use_stored(next.inputs.back()->origin());
            return builder_.address_memory_of(next);
        case op::compare_exchange:
            builder_.use(input(next, 2), demand::anywhere);
            builder_.use_register(input(next, 3));
            fix_result(register_name::RAX, only(register_name::RAX));
            return builder_.address_memory_of(next);
        case op::select_method:
            builder_.made.writes_early = true;
            builder_.made.general_temporaries = 1;
            return use_registers(next);
        case op::allocate_instance:
        case op::allocate_array:
        case op::box: return select_allocation(next);
        case op::allocate_multi_array:
            builder_.made.may_collect = builder_.made.writes_early = true;
            return use_anywhere(next);
        case op::lock:
        case op::unlock:
            builder_.made.may_collect = true;
            builder_.made.clobbered = only(register_name::RAX);
            builder_.made.general_temporaries = needs_.lock;
            return builder_.use(input(next, 0), demand::in_register, true);
        case op::poll: builder_.made.may_collect = true; return;
        default: return;
        }
    }

    void use_registers(const ir::node& user) {
        for (ir::node* each : user.inputs) builder_.use_register(each->origin());
    }

    void use_anywhere(const ir::node& user) {
        for (ir::node* each : user.inputs) builder_.use(each->origin(), demand::anywhere);
    }

    void use_stored(ir::node& value) {
        const bool is_short = value.is(op::constant) && assembler::fits_immediate(is_wide(value) ? value.number : 0);
        builder_.use(value, is_short ? demand::nothing : demand::in_register);
    }

    void fix_result(int number, register_set clobbered) {
        builder_.made.result = static_cast<register_number>(number);
        builder_.made.clobbered = clobbered & usable_registers;
    }

    bool is_better_on_right(const ir::node& left, const ir::node& right) const {
        return !is_constant(right) &&
               (is_constant(left) || (builder_.is_foldable_load(left) && !builder_.is_foldable_load(right)));
    }

    void select_binary(ir::node& next, bool commutes) {
        ir::node* left = &input(next, 0);
        ir::node* right = &input(next, 1);
        if (commutes && is_better_on_right(*left, *right)) std::swap(left, right);
        builder_.made.overwrites_operand = true;
        builder_.made.commutes = commutes;
        const bool has_third_operand = is_floating(next) && cpu_.avx2;
        builder_.use(*left,
                     has_third_operand || next.is(op::multiply) ? demand::in_register : demand::register_or_home);
        is_immediate(*right) ? builder_.use(*right, demand::nothing)
                             : builder_.use_readable(*right, !commutes && !has_third_operand);
    }

    /// Two additions, or an addition and a small shift, in one `lea`.
    bool select_address_sum(ir::node& sum) {
        ir::node* terms = &sum;
        const bool adds_constant = is_immediate(input(sum, 1)) && builder_.is_absorbable(input(sum, 0), op::add);
        if (adds_constant) terms = &input(sum, 0);
        ir::node* base = &input(*terms, 0);
        ir::node* index = &input(*terms, 1);
        if (builder_.scale_of(*base) != 1) std::swap(base, index);
        const unsigned scale = builder_.scale_of(*index);
        if ((scale == 1 && !adds_constant) || is_constant(*base) || is_constant(*index)) return false;
        builder_.made.form = variant::address;
        builder_.set_base(*base);
        builder_.set_index(scale == 1 ? *index : input(*index, 0), scale);
        if (adds_constant) builder_.made.memory.displacement = static_cast<std::int32_t>(input(sum, 1).signed_value());
        return true;
    }

    void select_in_rax_and_rdx(ir::node& next, int result) {
        builder_.use(input(next, 0), demand::anywhere);
        builder_.use_register(input(next, 1));
        fix_result(result, only(register_name::RAX) | only(register_name::RDX));
    }

    void select_division(ir::node& next) {
        ir::node& divisor = input(next, 1);
        if (!divisor.is(op::constant) || divisor.number == 0) {
            return select_in_rax_and_rdx(next, next.is(op::divide) ? register_name::RAX : register_name::RDX);
        }
        builder_.use_register(input(next, 0));
        builder_.use(divisor, demand::nothing);
        const auto bits = static_cast<std::uint64_t>(divisor.signed_value());
        if (is_wide(next) && !std::has_single_bit(bits) && !std::has_single_bit(-bits)) {
            return fix_result(register_name::RDX, only(register_name::RAX) | only(register_name::RDX));
        }
        builder_.made.writes_early = true;
        builder_.made.general_temporaries = std::has_single_bit(bits) || std::has_single_bit(-bits) ? 0 : 1;
    }

    void select_shift(ir::node& next) {
        ir::node& count = input(next, 1);
        builder_.made.overwrites_operand = true;
        builder_.use_register(input(next, 0));
        if (count.is(op::constant)) return builder_.use(count, demand::nothing);
        if (cpu_.bmi2 && !next.is(op::rotate_left)) return builder_.use_register(count);
        builder_.use(count, demand::anywhere);
        builder_.made.clobbered = only(register_name::RCX);
    }

    void select_condition(ir::node& next) {
        if (next.question <= ir::condition::below) return select_comparison(next);
        builder_.use_register(input(next, 0));
        switch (next.question) {
        case ir::condition::has_class: builder_.made.general_temporaries = class_temporaries_; return;
        case ir::condition::selects_method: builder_.made.general_temporaries = 1; return;
        case ir::condition::fits_class:
            builder_.made.general_temporaries = 2;
            return builder_.use_register(input(next, 1));
        default:
            builder_.made.general_temporaries = has_no_subtypes(*next.subject)    ? class_temporaries_
                                                : needs_type_cache(*next.subject) ? 2
                                                                                  : 1;
        }
    }

    /// Only bytes: an instruction with a 16-bit immediate is slow to decode.
    bool is_byte_load_that_can_give(const ir::node& value, std::int64_t number) const {
        return builder_.can_be_read_here(value) && value.stored == ir::storage::int8 &&
               number == static_cast<std::int8_t>(number);
    }

    void select_comparison(ir::node& next) {
        ir::node* left = &input(next, 0);
        ir::node* right = &input(next, 1);
        const bool is_equality = next.question == ir::condition::equal;
        if (is_equality && is_immediate(*right) && right->number == 0 && builder_.is_absorbable(*left, op::bit_and)) {
            builder_.made.form = variant::disjoint_bits;
            builder_.use_register(input(*left, 0));
            return builder_.use_immediate_or(input(*left, 1), demand::in_register);
        }
        if (is_equality && is_immediate(*right) && is_byte_load_that_can_give(*left, right->signed_value())) {
            builder_.made.form = variant::byte_in_memory;
            builder_.use_memory(*left);
            return builder_.use(*right, demand::nothing);
        }
        // Only "above" is false of floats that are unordered.
        if ((is_floating(*left) && !is_equality) || is_better_on_right(*left, *right)) {
            std::swap(left, right);
            builder_.made.form = variant::swapped;
        }
        if (is_immediate(*right)) {
            builder_.use_readable(*left);
            builder_.use(*right, demand::nothing);
        } else {
            builder_.use_register(*left);
            builder_.use_readable(*right);
        }
    }

    void select_call(ir::node& next, register_set clobbered) {
        use_anywhere(next);
        fix_result(is_floating(next) ? regalloc::first_vector_register : register_name::RAX, clobbered);
    }

    void select_allocation(ir::node& next) {
        builder_.made.may_collect = builder_.made.writes_early = true;
        builder_.made.general_temporaries = needs_.allocate;
        if (next.is(op::allocate_array)) {
            const bool is_known = builder_.is_small_constant(input(next, 0)) && input(next, 0).signed_value() >= 0;
            builder_.use(input(next, 0), is_known ? demand::nothing : demand::in_register);
            if (!is_known) ++builder_.made.general_temporaries;
        } else if (next.is(op::box)) {
            builder_.use_register(input(next, 0));
            if (next.inputs.size() == 1) return;
            builder_.use(input(next, 1), demand::anywhere);
            builder_.made.general_temporaries = std::max<std::uint8_t>(needs_.allocate, needs_.load + 1);
        }
    }

    void select_vector_loop(ir::node& next) {
        const vector_loop_needs needs = needs_of_vector_loop(next);
        builder_.made.general_temporaries = static_cast<std::uint8_t>(needs.general);
        builder_.made.vector_temporaries = static_cast<std::uint8_t>(needs.vector);
        use_registers(next);
    }

    regalloc::program& code_;
    cpu_features cpu_;
    instruction_builder builder_;
    heap_path_needs needs_;
    /// What it takes to compare an object's class.
    std::uint8_t class_temporaries_;
};

}  // namespace vmkit::compiler::x64::generator
