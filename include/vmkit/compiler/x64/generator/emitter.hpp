#pragma once

#include <algorithm>

#include <vmkit/compiler/x64/generator/calls.hpp>
#include <vmkit/compiler/x64/generator/control_flow.hpp>
#include <vmkit/compiler/x64/generator/integers.hpp>
#include <vmkit/compiler/x64/generator/objects.hpp>
#include <vmkit/interpreter/engine.hpp>

namespace vmkit::compiler::x64::generator {

/// Emits the frame of an allocated program whose blocks are in their final order, and hands out its instructions.
class emitter {
public:
    explicit emitter(value_assembler& out) : out_{out} {}

    machine_code run() {
        const survey found = survey_program();
        out_.frame_size = static_cast<std::uint32_t>(sizeof(value) * (found.longest_call - out_.program.lowest_slot));
        if (out_.frame_size > out_.target.frame_size + interpreter::inlining_stack_allowance) {
            throw abandoned{"its frame would be too large", true};
        }
        out_.target.loop != nullptr ? out_.reset_stack_pointer() : emit_prologue(found);
        for (const regalloc::block* each : out_.program.blocks) emit_block(*each);
        sites_.emit_shared_exit();

        out_.begin_trailer();
        out_.emit_constants();
        control_.emit_jump_tables();
        const label sites = sites_.emit_table();
        machine_code made;
        made.bytes = out_.finish(made.relocations);
        made.sites_offset = out_.offset_of_label(sites);
        if (out_.target.loop != nullptr) made.loops.push_back({out_.target.loop, 0});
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
        for (const regalloc::block* within : out_.program.blocks) {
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
        const std::uint32_t checked_size = std::max(out_.frame_size, out_.target.frame_size);
        const bool is_checked = found.has_calls || checked_size > largest_unchecked;
        out_.push(rbp);
        out_.mov(rbp, rsp);
        if (!is_checked && !found.has_sites && out_.frame_size == sizeof(value)) return;
        out_.push(rax);
        const bool is_small = checked_size < page_size;
        if (is_small && out_.frame_size > sizeof(value)) out_.sub(rsp, out_.frame_size - sizeof(value));
        if (!is_checked) return;

        const label overflowed = out_.new_label();
        if (!is_small) out_.lea(rcx, ptr[rbp - checked_size]);
        out_.cmp(is_small ? rsp : rcx, qword[out_.of_thread(out_.target.stack_limit)]);
        out_.jump(when::below, overflowed);
        if (!is_small) out_.reset_stack_pointer();
        out_.out_of_line(overflowed, [&] { out_.jmp(out_.stub(&stub_table::interpret_pushed)); });
    }

    void emit_block(const regalloc::block& emitted) {
        control_.begin(emitted);
        if (emitted.source == nullptr) return control_.follow_edge();
        for (const location& held : emitted.held_at_entry) {
            if (held.value->owner == emitted.source) store_if_due(held);
        }
        std::size_t transferred = 0;
        for (const instruction& each : emitted.instructions) {
            for (; transferred < each.transfers_end; ++transferred) {
                const regalloc::transfer& next = emitted.transfers[transferred];
                if (next.to.is_register() || !out_.program.home_has(next.from)) moves_.emit(next);
            }
            emit_instruction(operand_view{each});
            if (each.has_result) store_if_due({each.source, each.result});
            out_.flush();
        }
    }

    void store_if_due(const location& defined) {
        if (out_.program.home_of(*defined.value).is_stored_at_definition) moves_.emit({{defined.value}, defined});
    }

    void emit_instruction(operand_view now) {
        const bool floats_it = is_floating(now.node());
        switch (now.node().what) {
        case op::add:
        case op::subtract:
        case op::multiply: return floats_it ? floats::binary(out_, now) : integers::binary(out_, now);
        case op::bit_and:
        case op::bit_or:
        case op::bit_xor: return integers::binary(out_, now);
        case op::divide: return floats_it ? floats::binary(out_, now) : integers::division(out_, now);
        case op::remainder:
            return floats_it ? calls::float_remainder(out_, moves_, now) : integers::division(out_, now);
        case op::shift_left:
        case op::shift_right:
        case op::unsigned_shift_right:
        case op::rotate_left: return integers::shift(out_, now);
        case op::negate:
        case op::absolute: return floats_it ? floats::function(out_, now) : integers::function(out_, now);
        case op::square_root:
        case op::fused_multiply_add:
        case op::round: return floats::function(out_, now);
        case op::minimum:
        case op::maximum: return floats_it ? floats::extreme(out_, now) : integers::function(out_, now);
        case op::leading_zeros:
        case op::trailing_zeros:
        case op::bit_count:
        case op::reverse_bytes:
        case op::multiply_high: return integers::function(out_, now);
        case op::convert: return floats::convert(out_, now);
        case op::narrow: return integers::narrow(out_, now);
        case op::reinterpret: return out_.load(now.result_number(), now.argument(0));
        case op::compare: return floats::three_way_compare(out_, now);
        case op::test: return conditions::test_condition(out_, now);
        case op::select: return conditions::select_value(out_, now);

        case op::class_of:
            return load_class(out_, out_.target.heap.layout, now.whole_result(), now.whole(now.selected().memory.base));
        case op::array_length:
        case op::load_cell: return out_.load(now.result_number(), out_.memory_of(now), is_wide(now.node()));
        case op::current_thread: return out_.load(now.result_number(), out_.of_thread(&thread::java_thread), true);
        case op::is_initializer: return objects::test_initializer(out_, now);
        case op::load_metadata:
        case op::load_field:
        case op::load_element:
        case op::load_raw: return objects::load_value(out_, now);
        case op::store_field:
        case op::store_element:
        case op::store_raw: objects::store_value(out_, now); return out_.fence(now.node().order);
        case op::compare_exchange: return objects::compare_exchange(out_, now);
        case op::fence: return out_.fence(now.node().order);
        case op::spin_wait: return out_.pause();

        case op::guard: return conditions::guard(out_, sites_, now);
        case op::select_method: return conditions::select_method(out_, sites_, now);
        case op::allocate_instance: return objects::allocate_instance(out_, sites_, now);
        case op::allocate_array: return objects::allocate_array(out_, sites_, now);
        case op::box: return objects::box(out_, sites_, now);
        case op::allocate_multi_array: return sites_.enter_runtime(now);
        case op::lock:
        case op::unlock: return objects::change_lock(out_, sites_, now);
        case op::poll: return poll(now);
        case op::call: return calls::call_method(out_, sites_, now);
        case op::call_leaf: return calls::call_leaf(out_, moves_, now);
        case op::take_exception: return calls::take_exception(out_, now);
        case op::vector_loop: return calls::vector_loop(out_, now);

        case op::jump: return control_.follow_edge();
        case op::branch: return control_.branch(now);
        case op::switch_on: return control_.switch_on(now);
        case op::return_value: return control_.return_value(now);
        case op::exit: return sites_.deoptimize(now);
        case op::raise: return calls::raise(out_, sites_, now);

        case op::constant:
        case op::object_constant:
        case op::removed_object:
        case op::phi:
        case op::parameter:
        case op::refine:
        case op::keep_alive: return;
        }
    }

    void poll(operand_view now) {
        const label done = out_.new_label();
        out_.cmp(rbp, qword[out_.of_thread(out_.target.stack_limit)]);
        out_.jump(when::below, sites_.slow_path(now, done));
        out_.place(done);
    }

    value_assembler& out_;
    move_resolver moves_{out_};
    site_emitter sites_{out_};
    control_flow control_{out_, moves_};
};

}  // namespace vmkit::compiler::x64::generator
