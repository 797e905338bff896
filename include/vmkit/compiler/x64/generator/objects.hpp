#pragma once

#include <vmkit/compiler/x64/generator/runtime_entries.hpp>
#include <vmkit/compiler/x64/thin_locks.hpp>
#include <vmkit/compiler/x64/word_emitter.hpp>
#include <vmkit/runtime/classes/class_linkage.hpp>

namespace vmkit::compiler::x64::generator {

/// The sixth layer: memory, allocation and locks. Whatever depends on the collector comes from its recorded fast paths.
class objects : public runtime_entries, private word_branches {
public:
    using runtime_entries::runtime_entries;

protected:
    const object_layout& layout() const { return target_.heap.layout; }
    Xbyak::Address class_word(const Reg64& instance) const { return dword[member(instance, &object::shape)]; }

    void load_from_memory() {
        switch (node().stored) {
        case ir::storage::int8: return movsx(result(), byte[memory()]);
        case ir::storage::int16: return movsx(result(), word[memory()]);
        case ir::storage::uint16: return movzx(result(), word[memory()]);
        case ir::storage::reference: return run_heap_path(target_.heap.load_reference, {memory()}, whole_result());
        default: return load(now_->result, memory(), is_wide(node()));
        }
    }

    void store_to_memory() {
        switch (node().stored) {
        case ir::storage::int8: return store_primitive(memory(), 8);
        case ir::storage::int16:
        case ir::storage::uint16: return store_primitive(memory(), 16);
        case ir::storage::int32:
        case ir::storage::float32: return store_primitive(memory(), 32);
        case ir::storage::reference: break;
        default: return store_primitive(memory(), 64);
        }
        const word_value stored = has_immediate(0) ? word_value{std::uint64_t{0}} : word_value{whole(0)};
        run_heap_path(target_.heap.store_reference, {whole(now_->memory.base), memory(), stored});
    }

    void compare_exchange() {
        load(register_name::RAX, argument(0));
        lock();
        cmpxchg(ptr[memory()], sized(1));
    }

    void test_initializer() {
        cmp(qword[absolute(&node().subject->linkage->initializer)], Reg64{thread_register});
        sete(result().cvt8());
        movzx(result(), result().cvt8());
    }

    void allocate_instance() {
        const label done = new_label();
        allocate(std::uint64_t{node().subject->instance_size}, done);
        place(done);
    }

    void allocate_array() {
        const label done = new_label();
        const unsigned element_shift = node().subject->element_shift;
        const Xbyak::Address length = dword[whole_result() + layout().length_offset];
        if (has_immediate(0)) {
            allocate(layout().array_size(static_cast<std::uint32_t>(immediate(0)), element_shift), done);
            mov(length, immediate(0));
        } else {
            const Reg64 size = temporary();
            lea(size, ptr[whole(0) * (1 << element_shift) + layout().elements_offset + (object_alignment - 1)]);
            and_(size, -static_cast<int>(object_alignment));
            allocate(size, done);
            mov(length, sized(0));
        }
        place(done);
    }

    void box() {
        const label done = new_label();
        if (now_->operands.size() > 1) {
            constexpr int cached_negatives = 128;
            const label uncached = new_label();
            const Reg index = temporary().changeBit(sized(0).getBit());
            lea(index, ptr[whole(0) + cached_negatives]);
            cmp(index, static_cast<std::uint32_t>(node().input(2).origin().number));
            jump(when::not_below, uncached);
            load(now_->result, argument(1));
            const RegExp element =
                whole_result() + temporary() * static_cast<int>(layout().reference_size) + layout().elements_offset;
            run_heap_path(target_.heap.load_reference, {element}, whole_result());
            jump(done);
            place(uncached);
        }
        allocate_instance();
        // What a narrow field leaves of four bytes is padding.
        store_primitive(whole_result() + static_cast<std::size_t>(node().number), bits_of(*argument(0).value));
        place(done);
    }

    void change_lock() {
        const thin_lock_change change{*this, whole(0), temporary().cvt32(), node().is(op::lock)};
        const label nested = new_label();
        const label ready = new_label();
        const label inflated = new_label();
        const label done = new_label();
        const label slow = slow_path(done);
        change.try_outermost();
        jump(when::not_equal, nested);
        place(ready);
        change.exchange();
        jump(when::not_equal, slow);
        place(done);
        out_of_line(nested, [&] {
            change.test_owner();
            jump(when::not_equal, inflated);
            change.count_nested();
            jump(when::below, slow);
            jump(ready);

            place(inflated);
            call(stub(node().is(op::lock) ? &stub_table::enter_inflated : &stub_table::exit_inflated));
            jump(when::equal, done);
            jump(slow);
        });
    }

private:
    /// Of the first operand.
    void store_primitive(const RegExp& to, int bits) {
        const Xbyak::Address target = Xbyak::AddressFrame{static_cast<std::uint32_t>(bits)}[to];
        if (has_immediate(0)) {
            const int unused_bits = std::max(32 - bits, 0);
            mov(target,
                static_cast<std::int32_t>(static_cast<std::uint32_t>(immediate(0)) << unused_bits) >> unused_bits);
        } else if (is_vector(argument(0).number)) {
            bits == 64 ? movsd(target, floating(0)) : movss(target, floating(0));
        } else {
            mov(target, whole(0).changeBit(bits));
        }
    }

    void allocate(const word_value& size, label resume) {
        give_up_ = slow_path(resume);
        run_heap_path(target_.heap.allocate, {size}, whole_result());
        mov(class_word(whole_result()), node().subject->self.bits());
    }

    void run_heap_path(const word_program& path, std::initializer_list<word_value> parameters,
                       std::optional<Reg64> to = {}) {
        emit_word_program(*this, target_.stubs, {path, parameters, to, nullptr, now_->temporaries, this});
    }

    static when test_for(word_program::comparison holds) {
        switch (holds) {
        case word_program::comparison::equal: return when::equal;
        case word_program::comparison::not_equal: return when::not_equal;
        case word_program::comparison::below: return when::below;
        case word_program::comparison::not_below: return when::not_below;
        case word_program::comparison::above: return when::above;
        default: return when::not_above;
        }
    }

    void give_up_unless(word_program::comparison holds) override { jump(!test_for(holds), give_up_); }

    void begin_if(word_program::comparison holds) override {
        const label body = new_label();
        ends_of_ifs_.push_back(new_label());
        jump(test_for(holds), body);
        begin_out_of_line();
        place(body);
    }

    void end_if() override {
        jump(ends_of_ifs_.back());
        end_out_of_line();
        place(ends_of_ifs_.back());
        ends_of_ifs_.pop_back();
    }

    label give_up_{};
    ir::list<label> ends_of_ifs_{&code_.graph.arena()};
};

}  // namespace vmkit::compiler::x64::generator
