#pragma once

#include <deque>
#include <optional>
#include <vector>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/exit_record.hpp>
#include <vmkit/compiler/x64/baseline/register_cache.hpp>

namespace vmkit::compiler::x64::one_pass {

struct way_out {
    Label start;
    /// Where `exit_kind::perform` comes back to.
    Label resume;
    exit_kind kind{};
    std::size_t record_begin = 0;
    std::size_t record_end = 0;
};

/// The ways from an instruction to the interpreter and the runtime. They are emitted after the method, each as a call
/// and a record of the state.
class exit_table {
public:
    exit_table(assembler& out, const scope_cursor& position, const environment& around, register_cache& registers)
        : code_{out}, scope_{position}, around_{around}, registers_{registers} {}

    /// The interpreter takes over, before the current instruction.
    const Label& exit_to_interpreter(exit_kind kind = exit_kind::trap) {
        const bool can_share = last_ != nullptr && last_->kind == kind && spills_at_last_ == registers_.spills();
        return can_share ? last_->start : add_way_out(kind, {}).start;
    }

    /// The runtime performs the current instruction. Its result comes back in `result`, if given.
    way_out& exit_and_resume(std::optional<Reg64> result = {}) { return add_way_out(exit_kind::perform, result); }

    flow perform_in_runtime() {
        way_out& slow = exit_and_resume();
        code_.jmp(slow.start, near);
        code_.L(slow.resume);
        registers_.state.erase_if(
            [this](const binding& each) { return each.slot == scope_->base + scope_->node().result; });
        return flow::next;
    }

    void begin_instruction() { last_ = nullptr; }

    void emit_ways_out() {
        for (way_out& each : ways_out_) {
            code_.L(each.start);
            code_.call(stub(&stub_table::take_exit));
            code_.db(records_.data() + each.record_begin, each.record_end - each.record_begin);
            if (each.kind == exit_kind::perform) code_.jmp(each.resume, near);
        }
    }

    Xbyak::Address stub(address stub_table::* routine) const { return ptr[code_.absolute(&(around_.stubs.*routine))]; }

private:
    way_out& add_way_out(exit_kind kind, std::optional<Reg64> result) {
        way_out& added = ways_out_.emplace_back();
        added.kind = kind;
        added.record_begin = records_.size();
        record_frames(*scope_, kind);

        const int result_slot = scope_->base + scope_->node().result;
        value_count_ = 0;
        for (const binding& each : registers_.state.bindings) {
            const bool reloads = kind == exit_kind::perform && each.at.is_register() && each.slot != result_slot;
            record_value(each.slot, each.at,
                         (each.is_dirty ? slot_value::stored : 0) | (reloads ? slot_value::reloaded : 0));
        }
        if (result) record_value(result_slot, in_register(*result).at, slot_value::reloaded);
        records_[added.record_begin + offsetof(exit_record, value_count)] = value_count_;

        added.record_end = records_.size();
        last_ = &added;
        spills_at_last_ = registers_.spills();
        return added;
    }

    void record_frames(const scope& inner, exit_kind kind) {
        const std::uint32_t pc = low_ptr{inner.pc}.bits();
        if (inner.caller == nullptr) return record(exit_record{kind, static_cast<std::uint8_t>(scope_->depth), 0, pc});
        record_frames(*inner.caller, kind);
        record(inlined_frame{static_cast<std::int16_t>(inner.base), low_ptr{&inner.running}.bits(), pc});
    }

    void record_value(int index, location at, unsigned flags) {
        if (flags == 0) return;
        const unsigned constant = at.bits == 0 ? slot_value::zero : slot_value::constant;
        const unsigned source = at.is_register() ? at.register_index() : constant;
        record(slot_value{static_cast<std::int16_t>(index), static_cast<std::uint8_t>(flags | source)});
        if (source == slot_value::constant) record(at.bits);
        ++value_count_;
    }

    void record(const auto& data) {
        const auto* const first = reinterpret_cast<const std::uint8_t*>(&data);
        records_.insert(records_.end(), first, first + sizeof(data));
    }

    assembler& code_;
    const scope_cursor& scope_;
    const environment& around_;
    register_cache& registers_;
    std::deque<way_out> ways_out_;
    std::vector<std::uint8_t> records_;
    std::uint8_t value_count_ = 0;
    way_out* last_ = nullptr;
    unsigned spills_at_last_ = 0;
};

}  // namespace vmkit::compiler::x64::one_pass
