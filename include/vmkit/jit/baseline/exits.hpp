#pragma once

#include <deque>
#include <vector>

#include <vmkit/compiler/backend.hpp>
#include <vmkit/compiler/exit_record.hpp>
#include <vmkit/jit/baseline/register_cache.hpp>

namespace vmkit::jit::one_pass {

using compiler::exit_kind;
using Xbyak::Label;

/// The second layer: the ways from an instruction to the interpreter and the runtime. They are emitted after the
/// method, each as a call and a record of the state.
class exits : public register_cache {
public:
    exits(address_range buffer, const compiler::environment& around) : register_cache{buffer}, around_{around} {}

protected:
    struct way_out {
        Label start;
        /// Where `exit_kind::perform` comes back to.
        Label resume;
        exit_kind kind{};
        std::size_t record_begin = 0;
        std::size_t record_end = 0;
    };

    /// The interpreter takes over, before the current instruction.
    const Label& exit_to_interpreter(exit_kind kind = exit_kind::trap) {
        const bool can_share = last_ != nullptr && last_->kind == kind && spills_at_last_ == spills_;
        return can_share ? last_->start : add_way_out(kind, {}).start;
    }

    /// The runtime performs the current instruction. Its result comes back in `result`, if given.
    way_out& exit_and_resume(std::optional<Reg64> result = {}) { return add_way_out(exit_kind::perform, result); }

    void begin_instruction() {
        last_ = nullptr;
        release_registers();
    }

    void emit_ways_out() {
        for (way_out& each : ways_out_) {
            L(each.start);
            call(stub(&compiler::stub_table::take_exit));
            db(records_.data() + each.record_begin, each.record_end - each.record_begin);
            if (each.kind == exit_kind::perform) jmp(each.resume, T_NEAR);
        }
    }

    Xbyak::Address stub(address compiler::stub_table::* routine) const {
        return ptr[absolute(&(around_.stubs.*routine))];
    }

    const compiler::environment& around_;

private:
    way_out& add_way_out(exit_kind kind, std::optional<Reg64> result) {
        way_out& added = ways_out_.emplace_back();
        added.kind = kind;
        added.record_begin = records_.size();
        record_frames(*scope_, kind);

        using compiler::slot_value;
        const int result_slot = scope_->base + scope_->node().result;
        value_count_ = 0;
        for (const binding& each : state_.bindings) {
            const bool reloads = kind == exit_kind::perform && each.at.is_register() && each.slot != result_slot;
            record_value(each.slot, each.at,
                         (each.is_dirty ? slot_value::stored : 0) | (reloads ? slot_value::reloaded : 0));
        }
        if (result) record_value(result_slot, in_register(*result).at, slot_value::reloaded);
        records_[added.record_begin + offsetof(compiler::exit_record, value_count)] = value_count_;

        added.record_end = records_.size();
        last_ = &added;
        spills_at_last_ = spills_;
        return added;
    }

    void record_frames(const scope& inner, exit_kind kind) {
        const std::uint32_t pc = low_ptr{inner.pc}.bits();
        if (inner.caller == nullptr)
            return record(compiler::exit_record{kind, static_cast<std::uint8_t>(scope_->depth), 0, pc});
        record_frames(*inner.caller, kind);
        record(compiler::inlined_frame{static_cast<std::int16_t>(inner.base), low_ptr{&inner.running}.bits(), pc});
    }

    void record_value(int index, location at, unsigned flags) {
        using compiler::slot_value;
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

    std::deque<way_out> ways_out_;
    std::vector<std::uint8_t> records_;
    std::uint8_t value_count_ = 0;
    way_out* last_ = nullptr;
    unsigned spills_at_last_ = 0;
};

}  // namespace vmkit::jit::one_pass
