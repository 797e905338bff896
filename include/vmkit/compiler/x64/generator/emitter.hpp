#pragma once

#include <vmkit/compiler/x64/generator/control.hpp>
#include <vmkit/interpreter/engine.hpp>

namespace vmkit::compiler::x64::generator {

/// The last layer: the frame, and the walk over an allocated program whose blocks are in their final order.
class emitter final : public control {
public:
    using control::control;

    machine_code run() {
        const survey found = survey_program();
        frame_size_ = static_cast<std::uint32_t>(sizeof(value) * (found.longest_call - code_.lowest_slot));
        if (frame_size_ > target_.frame_size + interpreter::inlining_stack_allowance) {
            throw abandoned{"its frame would be too large", true};
        }
        target_.loop != nullptr ? reset_stack_pointer() : emit_prologue(found);
        label_blocks();
        for (const allocation::block* each : code_.blocks) emit_block(*each);
        emit_shared_exit();

        begin_trailer();
        emit_constants();
        emit_jump_tables();
        const label sites = emit_sites();
        machine_code made;
        made.bytes = finish(made.relocations);
        made.sites_offset = offset_of_label(sites);
        if (target_.loop != nullptr) made.loops.push_back({target_.loop, 0});
        return made;
    }

private:
    struct survey {
        std::int32_t longest_call = 0;
        bool has_calls = false;
        bool has_sites = false;
    };

    survey survey_program() const {
        survey found;
        for (const allocation::block* within : code_.blocks) {
            for (const instruction& each : within->instructions) {
                found.has_sites |= each.source->state != nullptr;
                if (!each.source->is(op::call)) continue;
                found.has_calls = true;
                found.longest_call = std::max(found.longest_call, static_cast<std::int32_t>(each.operands.size() - 1));
            }
        }
        return found;
    }

    /// A small frame that calls no other fits in the stack's reserve, and its caller polls.
    void emit_prologue(const survey& found) {
        constexpr std::uint32_t largest_unchecked = 512;
        const std::uint32_t checked_size = std::max(frame_size_, target_.frame_size);
        const bool is_checked = found.has_calls || checked_size > largest_unchecked;
        push(rbp);
        mov(rbp, rsp);
        if (!is_checked && !found.has_sites && frame_size_ == sizeof(value)) return;
        push(rax);
        const bool is_small = checked_size < page_size;
        if (is_small && frame_size_ > sizeof(value)) sub(rsp, frame_size_ - sizeof(value));
        if (!is_checked) return;

        const label overflowed = new_label();
        if (!is_small) lea(rcx, ptr[rbp - checked_size]);
        cmp(is_small ? rsp : rcx, qword[of_thread(target_.stack_limit)]);
        jump(when::below, overflowed);
        if (!is_small) reset_stack_pointer();
        out_of_line(overflowed, [&] { jmp(stub(&stub_table::interpret_pushed)); });
    }

    void emit_block(const allocation::block& emitted) {
        constexpr unsigned loop_alignment = 16;
        block_ = &emitted;
        if (emitted.is_aligned) align_to(loop_alignment);
        place(label_of(emitted));
        if (emitted.source == nullptr) return follow_edge();
        for (const location& held : emitted.held_at_entry) {
            if (held.value->owner == emitted.source) store_if_due(held);
        }
        std::size_t transferred = 0;
        for (const instruction& each : emitted.instructions) {
            for (; transferred < each.transfers_end; ++transferred) {
                const allocation::transfer& next = emitted.transfers[transferred];
                if (next.to.is_register() || !code_.home_has(next.from)) emit_transfer(next);
            }
            now_ = &each;
            emit_instruction();
            if (each.has_result) store_if_due({each.source, each.result});
            flush();
        }
    }

    void store_if_due(const location& defined) {
        if (code_.home_of(*defined.value).is_stored_at_definition) emit_transfer({{defined.value}, defined});
    }

    void emit_instruction() {
        const bool floats_it = is_floating(node());
        switch (node().what) {
        case op::add:
        case op::subtract:
        case op::multiply: return floats_it ? float_binary() : integer_binary();
        case op::bit_and:
        case op::bit_or:
        case op::bit_xor: return integer_binary();
        case op::divide: return floats_it ? float_binary() : integer_division();
        case op::remainder: return floats_it ? float_remainder() : integer_division();
        case op::shift_left:
        case op::shift_right:
        case op::unsigned_shift_right:
        case op::rotate_left: return shift();
        case op::negate:
        case op::absolute: return floats_it ? float_function() : integer_function();
        case op::square_root:
        case op::fused_multiply_add:
        case op::round: return float_function();
        case op::minimum:
        case op::maximum: return floats_it ? float_extreme() : integer_function();
        case op::leading_zeros:
        case op::trailing_zeros:
        case op::bit_count:
        case op::reverse_bytes:
        case op::multiply_high: return integer_function();
        case op::convert: return convert();
        case op::narrow: return narrow();
        case op::reinterpret: return load(now_->result, argument(0));
        case op::compare: return three_way_compare();
        case op::test: return test_condition();
        case op::select: return select_value();

        case op::array_length:
        case op::class_of:
        case op::load_cell: return load(now_->result, memory(), is_wide(node()));
        case op::current_thread: return load(now_->result, of_thread(&thread::java_thread), true);
        case op::is_initializer: return test_initializer();
        case op::load_metadata:
        case op::load_field:
        case op::load_element:
        case op::load_raw: return load_from_memory();
        case op::store_field:
        case op::store_element:
        case op::store_raw: store_to_memory(); return fence(node().order);
        case op::compare_exchange: return compare_exchange();
        case op::fence: return fence(node().order);
        case op::spin_wait: return pause();

        case op::guard: return guard();
        case op::select_method: return select_method();
        case op::allocate_instance: return allocate_instance();
        case op::allocate_array: return allocate_array();
        case op::box: return box();
        case op::allocate_multi_array: return enter_runtime();
        case op::lock:
        case op::unlock: return change_lock();
        case op::poll: return poll();
        case op::call: return call_method();
        case op::call_leaf: return call_leaf();
        case op::take_exception: return take_exception();
        case op::vector_loop: return vector_loop();

        case op::jump: return follow_edge();
        case op::branch: return branch();
        case op::switch_on: return switch_on();
        case op::return_value: return return_value();
        case op::exit: return leave_for_interpreter();
        case op::raise: return raise();

        case op::constant:
        case op::object_constant:
        case op::removed_object:
        case op::phi:
        case op::parameter:
        case op::refine:
        case op::keep_alive: return;
        }
    }

    void poll() {
        const label done = new_label();
        cmp(rbp, qword[of_thread(target_.stack_limit)]);
        jump(when::below, slow_path(done));
        place(done);
    }
};

}  // namespace vmkit::compiler::x64::generator
