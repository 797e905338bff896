#pragma once

#include <cstdint>
#include <optional>

#include <vmkit/classfile/stack_effects.hpp>
#include <vmkit/classfile/verification/code_map.hpp>
#include <vmkit/classfile/verification/frame.hpp>
#include <vmkit/classfile/verification/instruction_rules.hpp>
#include <vmkit/classfile/verification/stack_map.hpp>

namespace vmkit::classfile::verification {

/// Walks a method once, and holds each way to reach an instruction against the frame that the stack map declares there.
/// One checker serves all methods of a class, so its buffers are allocated once.
class method_checker {
public:
    method_checker(const class_file& file, class_hierarchy& hierarchy)
        : file_{file},
          types_{file, hierarchy},
          declared_{file, types_, map_},
          frame_{types_},
          rules_{file, hierarchy, types_, frame_} {}

    /// Where the last `check` stopped, if it reached the instructions.
    std::optional<std::size_t> position() const { return bci_; }

    void check(const member& method, const code_attribute& code) {
        bci_.reset();
        code_ = code;
        const type result = enter(method);
        map_.reset(code.bytes);
        check_handler_table();
        check_variable_ranges();
        declared_.reset(code, frame_.locals());

        bool is_reached = true;
        for (std::size_t bci = 0; bci < code.bytes.size(); bci += instruction_length(code.bytes, bci)) {
            bci_ = bci;
            if (declared_.has_frame(bci)) {
                if (is_reached) frame_.require_match(declared_[bci], bci);
                frame_.become(declared_[bci]);
            } else if (!is_reached) {
                reject("Expecting a stack map frame");
            }
            check_instruction(bci, result);
            is_reached = falls_through(opcode{code.bytes[bci]});
        }
        if (is_reached) reject("Control flow falls through code end");
    }

private:
    /// Sets up the first frame, and returns the method's return type.
    type enter(const member& method) {
        frame_.reset(code_);
        if (!method.is(acc_static)) {
            const bool is_constructor = file_.name(method) == "<init>" && types_.current() != types_.object();
            frame_.store(0, is_constructor ? type{kind::uninitialized_this} : types_.current());
            frame_.set_this_uninitialized(is_constructor);
        }
        const method_type signature = types_.method_type_at(method.descriptor_index);
        for (const type parameter : signature.parameters) frame_.store(frame_.locals().size(), parameter);
        return signature.result;
    }

    type caught_by(const exception_handler& handler) {
        return handler.catch_type_index != 0 ? types_.class_at(handler.catch_type_index) : types_.throwable();
    }

    void check_handler_table() {
        for (const exception_handler handler : code_.handlers) {
            if (!map_.is_range(handler.start_pc, handler.end_pc)) throw_format_error("Illegal exception table range");
            if (!map_.is_instruction(handler.handler_pc)) throw_format_error("Illegal exception table handler");
            frame_.require(caught_by(handler), types_.throwable(), "Catch type is not a subclass of Throwable");
            map_[handler.start_pc].starts_try = true;
        }
    }

    void check_variable_ranges() const {
        file_.for_each_attribute(code_, [this](std::string_view name, byte_span body) {
            if (name != "LocalVariableTable") return;
            for (const local_variable row : byte_cursor{body}.counted_rows<local_variable>()) {
                if (map_.is_range(row.start_pc, std::size_t{row.start_pc} + row.length)) continue;
                throw_format_error("Illegal local variable table range at ", row.start_pc);
            }
        });
    }

    void check_instruction(std::size_t bci, type result) {
        check_handlers(bci);
        const bool this_was_uninitialized = frame_.this_is_uninitialized();
        rules_.apply(code_.bytes, bci, result);
        for_each_jump_target(code_.bytes, bci,
                             [&](std::int64_t target) { check_jump(static_cast<std::size_t>(target)); });

        // A constructor can throw before or after it has initialised its object, so handlers must suit both frames.
        if (opcode{code_.bytes[bci]} == opcode::invokespecial) {
            const bool this_is_uninitialized = frame_.this_is_uninitialized();
            frame_.set_this_uninitialized(this_was_uninitialized);
            check_handlers(bci);
            frame_.set_this_uninitialized(this_is_uninitialized);
        }
    }

    void check_jump(std::size_t target) {
        if (!map_.is_instruction(target)) reject("Illegal target of jump or branch");
        if (!declared_.has_frame(target)) reject("Expecting a stackmap frame at branch target ", target);
        frame_.require_match(declared_[target], target);
    }

    /// A handler sees the whole frame where its range starts, and after that only the locals that changed.
    void check_handlers(std::size_t bci) {
        const slot_range changed = frame_.take_changes();
        if (changed.empty() && !map_[bci].starts_try) return;
        frame_.work().spend(code_.handlers.size());
        for (const exception_handler handler : code_.handlers) {
            if (bci < handler.start_pc || bci >= handler.end_pc) continue;
            const std::size_t target = handler.handler_pc;
            if (!declared_.has_frame(target)) reject("Expecting a stackmap frame at exception handler ", target);
            const bool starts_here = bci == handler.start_pc;
            frame_.require_locals_match(declared_[target], target, starts_here ? slot_range::all() : changed);
            const type stack[] = {caught_by(handler)};
            if (starts_here) frame_.require_stack_match(stack, declared_[target], target);
        }
    }

    const class_file& file_;
    type_system types_;
    code_map map_;
    stack_map declared_;
    frame frame_;
    instruction_rules rules_;
    code_attribute code_;
    std::optional<std::size_t> bci_;
};

}  // namespace vmkit::classfile::verification
