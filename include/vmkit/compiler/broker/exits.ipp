#pragma once

#include <cstring>

#include <vmkit/code/instruction_set.hpp>
#include <vmkit/compiler/broker/mixed_engine.hpp>
#include <vmkit/interpreter/initialization_barrier.hpp>
#include <vmkit/interpreter/runtime_calls.hpp>
#include <vmkit/runtime/cancellation/cancellation_points.hpp>
#include <vmkit/runtime/classes/linking/class_linkage.hpp>
#include <vmkit/runtime/exceptions.hpp>

namespace vmkit::compiler {

namespace detail {

/// Reads an `exit_record` and what follows it.
class exit_reader {
public:
    exit_reader(const exit_record& record, saved_registers& registers)
        : record_{record}, registers_{registers}, root_{*registers[saved_frame_pointer].as<frame*>()} {}

    frame& root() const { return root_; }
    address stack_pointer() const { return registers_[saved_stack_pointer].bits(); }

    /// Returns the innermost.
    frame& build_frames() const {
        frame* top = &root_;
        top->position().pc = pointer_at<std::byte>(record_.pc);
        for (const inlined_frame inlined : frames()) {
            auto* callee = reinterpret_cast<frame*>(&root_.slot(inlined.base));
            *callee = {top, 0};
            callee->position() = {pointer_at<method>(inlined.running), pointer_at<std::byte>(inlined.pc)};
            top = callee;
        }
        for_each_value(slot_value::stored, [](value& slot, value source, unsigned) { slot = source; });
        return *top;
    }

    /// Returns the address after the record.
    address reload_registers() const {
        return for_each_value(slot_value::reloaded,
                              [this](const value& slot, value, unsigned number) { registers_[number] = slot; });
    }

private:
    std::span<const inlined_frame> frames() const {
        return {reinterpret_cast<const inlined_frame*>(&record_ + 1), record_.frame_count};
    }

    template <class Visit>
    address for_each_value(std::uint8_t flag, Visit visit) const {
        address next = address_of(frames().data()) + frames().size_bytes();
        for (unsigned i = 0; i < record_.value_count; ++i) {
            const slot_value entry = *pointer_at<const slot_value>(next);
            next += sizeof(entry);
            const unsigned number = entry.how & slot_value::source_mask;
            value source = number < registers_.size() ? registers_[number] : value{};
            if (number == slot_value::constant) {
                std::memcpy(&source, pointer_at<void>(next), sizeof(source));
                next += sizeof(source);
            }
            if ((entry.how & flag) != 0) visit(root_.slot(entry.slot), source, number);
        }
        return next;
    }

    const exit_record& record_;
    saved_registers& registers_;
    frame& root_;
};

/// Whether the instruction is resolved for this thread. If not, a new compilation would leave it out again.
inline bool can_run_compiled(const thread& self, code::code_pointer pc) {
    const java_class* const awaited = interpreter::class_awaited_at(self.vm, pc);
    if (awaited != nullptr) return awaited->linkage->initializer.load(std::memory_order_relaxed) == &self;
    return code::instruction_at<code::header>(pc).is_resolved();
}

}  // namespace detail

VMKIT_DECL exit_outcome mixed_engine::take_exit(thread& self, saved_registers& registers,
                                                const exit_record& record) noexcept {
    using interpreter::arrival;
    const detail::exit_reader reader{record, registers};
    frame& top = reader.build_frames();
    self.top_frame = &top;
    self.java_stack_pointer = reader.stack_pointer();

    if (record.kind == exit_kind::perform) {
        try {
            const code::code_pointer pc = top.position().pc;
            const bool is_loop = code::instruction_at<code::header>(pc).opcode() == code::opcode_of<code::op::loop>;
            if (is_loop && must_interpret(self, *reader.root().position().running)) return {0, arrival::continued};
            if (is_loop && note_counted_loop(self, *top.position().running, pc)) return {0, arrival::continued};
            interpreter::perform_instruction(self, top);
            return {reader.reload_registers(), {}};
        } catch (...) {
            make_exception_pending(self);
            return {0, arrival::threw};
        }
    }
    if (record.kind == exit_kind::threw) return {0, arrival::threw};
    if (record.kind == exit_kind::inline_cache_miss ||
        (record.kind == exit_kind::new_path && detail::can_run_compiled(self, top.position().pc))) {
        count_exit(self, *reader.root().position().running, address_of(&record));
    }
    return {0, arrival::continued};
}

}  // namespace vmkit::compiler
