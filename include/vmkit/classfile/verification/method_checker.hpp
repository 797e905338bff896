#pragma once

#include <cstdint>
#include <string>

#include <vmkit/classfile/stack_effects.hpp>
#include <vmkit/classfile/verification/code_map.hpp>
#include <vmkit/classfile/verification/explanation.hpp>
#include <vmkit/classfile/verification/frame.hpp>
#include <vmkit/classfile/verification/instruction_rules.hpp>
#include <vmkit/classfile/verification/stack_map.hpp>

namespace vmkit::classfile::verification {

/// Walks a method once, and holds each way to reach an instruction against the frame that the stack map declares there.
/// One checker serves all methods of a class, so its buffers are allocated once.
class method_checker {
public:
    method_checker(const class_file& file, class_hierarchy& hierarchy, std::string_view hidden_name)
        : file_{file},
          types_{file, hierarchy, hidden_name},
          declared_{file, types_, map_},
          frame_{types_},
          rules_{file, hierarchy, types_, frame_} {}

    /// Throws `error`.
    void check(const member& method, const code_attribute& code) {
        code_ = code;
        has_read_frames_ = false;
        try {
            walk(method, code);
        } catch (const rejection& fault) {
            throw error{error_kind::verify, explain(fault, method)};
        } catch (const error& fault) {
            const std::string where = external_method_name(file_.name(), file_.name(method), file_.descriptor(method));
            throw error{fault.kind(), formatted("{} in method '{}'", fault.what(), where)};
        }
    }

private:
    void walk(const member& method, const code_attribute& code) {
        const type result = enter(method);
        map_.reset(code.bytes);
        check_handler_table();
        check_variable_ranges();
        declared_.reset(code, frame_.locals());
        has_read_frames_ = true;

        bool is_reached = true;
        for (std::size_t bci = 0; bci < code.bytes.size(); bci += instruction_length(code.bytes, bci)) {
            frame_.begin_instruction(bci);
            if (declared_.has_frame(bci)) {
                if (is_reached) frame_.require_match({transfer::falling_through, bci, declared_[bci]});
                frame_.become(declared_[bci]);
            } else if (!is_reached) {
                reject_missing_frame("Expecting a stack map frame");
            }
            check_instruction(bci, result);
            is_reached = falls_through(opcode{code.bytes[bci]});
        }
        if (is_reached) throw rejection{.headline = "Control flow falls through code end", .bci = code.bytes.size()};
    }

    std::string explain(const rejection& fault, const member& method) const {
        return formatted("{}\nException Details:\n{}  Reason:\n    {}\n{}{}{}{}", fault.headline,
                         location_section(file_, method, code_.bytes, fault.bci.value_or(frame_.bci())), fault.reason,
                         fault.frames, bytecode_section(code_.bytes), handler_section(code_),
                         has_read_frames_ ? stack_map_section(types_, declared_, code_.bytes.size()) : "");
    }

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
            if (!types_.is_assignable(caught_by(handler), types_.throwable())) {
                throw rejection{
                    .headline = formatted("Catch type is not a subclass of Throwable in exception handler {}",
                                          handler.handler_pc),
                    .reason = frame::mismatch(types_.describe_constant(caught_by(handler), handler.catch_type_index),
                                              types_.describe(types_.throwable())),
                    .bci = handler.handler_pc};
            }
            map_[handler.start_pc].starts_try = true;
        }
    }

    void check_variable_ranges() const {
        file_.for_each_attribute(code_, [this](std::string_view name, byte_span body) {
            if (name != "LocalVariableTable") return;
            for (const local_variable row : byte_cursor{body}.counted_rows<local_variable>()) {
                if (map_.is_range(row.start_pc, std::size_t{row.start_pc} + row.length)) continue;
                throw_format_error("Illegal local variable table range at {}", row.start_pc);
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
        frame_.require_match(transfer_to(target, transfer::jump));
    }

    transfer transfer_to(std::size_t target, transfer::cause by) const {
        if (!declared_.has_frame(target)) {
            reject_missing_frame(formatted("Expecting a stackmap frame at branch target {}", target));
        }
        return {by, target, declared_[target]};
    }

    /// A handler sees the whole frame where its range starts, and after that only the locals that changed.
    void check_handlers(std::size_t bci) {
        const slot_range changed = frame_.take_changes();
        if (changed.empty() && !map_[bci].starts_try) return;
        frame_.work().spend(code_.handlers.size());
        for (const exception_handler handler : code_.handlers) {
            if (bci < handler.start_pc || bci >= handler.end_pc) continue;
            frame_.require_handler_match(transfer_to(handler.handler_pc, transfer::exception), caught_by(handler),
                                         bci == handler.start_pc ? slot_range::all() : changed);
        }
    }

    const class_file& file_;
    type_system types_;
    code_map map_;
    stack_map declared_;
    frame frame_;
    instruction_rules rules_;
    code_attribute code_;
    bool has_read_frames_ = false;
};

}  // namespace vmkit::classfile::verification
