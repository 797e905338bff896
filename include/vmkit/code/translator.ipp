#pragma once

#include <optional>
#include <vector>

#include <vmkit/code/translation/blocks.hpp>
#include <vmkit/code/translation/computations.hpp>
#include <vmkit/code/translation/lock_balance.hpp>
#include <vmkit/code/translation/locking.hpp>
#include <vmkit/code/translation/outline.hpp>
#include <vmkit/code/translation/pool_uses.hpp>
#include <vmkit/code/translator.hpp>
#include <vmkit/support/config.hpp>

namespace vmkit::code {

namespace translation {

/// Follows a method's control flow, and hands the other bytecodes to `computations` and `pool_uses`.
class translator {
public:
    translator(const method_source& source, const classfile::code_attribute& bytecode, lock_checks checks)
        : source_{source},
          bytes_{bytecode.bytes},
          outline_{source, bytecode, code_},
          locking_{source, code_, checks},
          blocks_{code_, bytecode.handlers} {}

    body& run(std::pmr::memory_resource& arena) {
        go_to({});
        while (const std::optional<block_key> next = blocks_.take_next()) {
            if (falls_to_ == next) falls_to_.reset();
            emit_pending_jump();
            translate_block(*next);
        }
        emit_pending_jump();
        blocks_.add_handlers();
        locking_.finish(blocks_.copy_count());
        return code_.finish(arena);
    }

    bool has_monitor_bytecodes() const { return locking_.has_monitor_bytecodes(); }

private:
    void translate_block(block_key start) {
        code_.bind(blocks_[start].label);
        stack_.reset(blocks_[start].stack);
        here_ = {start.bci, start.copy};
        if (!start.is_ordinary) {
            code_.emit(op::catch_exception{.result = stack_.push_result(stack_type::reference)});
            return go_to({start.copy, start.bci});
        }
        code_.set_origin(here_);
        if (outline_.is_loop(start.bci)) code_.emit(op::loop{});
        for (block_ended_ = false; !block_ended_; here_.bci = next_bci_) {
            next_bci_ = static_cast<std::uint16_t>(here_.bci + classfile::instruction_length(bytes_, here_.bci));
            code_.set_origin(here_);
            translate_bytecode(&bytes_[here_.bci]);
            if (!block_ended_ && outline_.is_label(next_bci_)) go_to({here_.copy, next_bci_});
        }
        blocks_.finish_block(start, next_bci_ - 1);
    }

    void translate_bytecode(const std::uint8_t* at) {
        using classfile::distance;
        using classfile::read_u2;
        using enum opcode;
        if (const auto access = variable_access::decode(at)) return access_variable(*access);
        switch (const opcode spelled{*at}) {
        case nop: return;
        case aconst_null: return stack_.push_constant(reference{});
        case iconst_m1 ... iconst_5: return stack_.push_constant(static_cast<int32>(distance(iconst_m1, spelled)) - 1);
        case lconst_0 ... lconst_1: return stack_.push_constant(int64{distance(lconst_0, spelled)});
        case fconst_0 ... fconst_2: return stack_.push_constant(static_cast<float>(distance(fconst_0, spelled)));
        case dconst_0 ... dconst_1: return stack_.push_constant(static_cast<double>(distance(dconst_0, spelled)));
        case bipush: return stack_.push_constant(int32{classfile::read_s1(at + 1)});
        case sipush: return stack_.push_constant(int32{classfile::read_s2(at + 1)});
        case ldc: return pool_.load_constant(at[1]);
        case ldc_w ... ldc2_w: return pool_.load_constant(read_u2(at + 1));

        case lcmp: return compare_longs();
        case ifeq ... ifle:
            stack_.push_constant(int32{0});
            return branch<int32>(static_cast<condition>(distance(ifeq, spelled)));
        case if_icmpeq ... if_icmple: return branch<int32>(static_cast<condition>(distance(if_icmpeq, spelled)));
        case if_acmpeq ... if_acmpne: return branch<reference>(static_cast<condition>(distance(if_acmpeq, spelled)));
        case ifnull ... ifnonnull:
            stack_.push_constant(reference{});
            return branch<reference>(static_cast<condition>(distance(ifnull, spelled)));
        case goto_: return go_to(at_offset(classfile::read_s2(at + 1)));
        case goto_w: return go_to(at_offset(classfile::read_s4(at + 1)));
        case jsr: return call_subroutine(at_offset(classfile::read_s2(at + 1)).bci);
        case jsr_w: return call_subroutine(at_offset(classfile::read_s4(at + 1)).bci);
        case tableswitch ... lookupswitch: return switch_on(classfile::switch_operands{bytes_, here_.bci});
        case ireturn: narrow_result(); [[fallthrough]];
        case lreturn ... areturn: return return_from(stack_.pop());
        case return_: return return_from(no_register);
        case athrow: block_ended_ = true; return code_.emit(op::throw_exception{.source = stack_.pop()});

        case getstatic ... putfield: return pool_.access_field(spelled, read_u2(at + 1));
        case invokevirtual: return pool_.invoke(call_kind::by_vtable, read_u2(at + 1));
        case invokespecial: return pool_.invoke(call_kind::direct, read_u2(at + 1));
        case invokestatic: return pool_.invoke(call_kind::static_method, read_u2(at + 1));
        case invokeinterface: return pool_.invoke(call_kind::by_selector, read_u2(at + 1));
        case invokedynamic: return pool_.invoke_dynamic(read_u2(at + 1));
        case new_: return pool_.new_instance(read_u2(at + 1));
        case newarray: return pool_.new_array(0, at[1]);
        case anewarray: return pool_.new_array(read_u2(at + 1), 0);
        case multianewarray: return pool_.new_multi_array(read_u2(at + 1), at[3]);
        case checkcast: return pool_.check_cast(read_u2(at + 1));
        case instanceof: return pool_.instance_of(read_u2(at + 1));

        case arraylength: return array_length();
        case monitorenter: return locking_.enter(stack_.pop());
        case monitorexit: return locking_.exit(stack_.pop());
        default: return computations_.translate(spelled);
        }
    }

    void access_variable(const variable_access& access) {
        const reg variable = outline_.variable(access.index);
        if (access.action == opcode::iload) {
            stack_.push({access.type, variable});
        } else if (access.action == opcode::iinc) {
            stack_.before_assigning(variable);
            using increment = op::binary_constant<int32, arithmetic::add>;
            code_.emit(increment{.result = variable, .left = variable, .right = access.increment});
        } else if (access.action == opcode::ret) {
            go_to(blocks_.return_from_subroutine(here_.copy, variable));
        } else if (stack_.top().type == stack_type::return_address) {
            blocks_.store_return_address(static_cast<std::uint16_t>(stack_.top().bits), variable);
            stack_.drop();
        } else {
            const bool is_wide = stack_.top().is_wide();
            stack_.pop_to_variable(variable);
            if (is_wide) drop_reference_in(access.index + 1);
        }
    }

    /// A long or a double takes one register, but overwrites two variables.
    void drop_reference_in(std::uint16_t index) {
        if (!outline_.may_hold_reference(index)) return;
        stack_.push_constant(int32{0});
        stack_.pop_to_variable(outline_.variable(index));
    }

    void array_length() {
        const reg array = stack_.pop();
        code_.emit(op::array_length{.result = stack_.push_result(stack_type::int32), .array = array});
    }

    block_key at_offset(std::int32_t offset) const {
        return {here_.copy, static_cast<std::uint16_t>(here_.bci + offset)};
    }

    /// The jump is left out if `target` turns out to be translated next.
    void go_to(block_key target) {
        stack_.settle();
        blocks_.reach(target, stack_.entries());
        falls_to_ = target;
        block_ended_ = true;
    }

    void emit_pending_jump() {
        if (falls_to_) code_.emit(op::jump{.to = blocks_[*falls_to_].label});
        falls_to_.reset();
    }

    void call_subroutine(std::uint16_t subroutine) {
        const std::uint16_t copy = blocks_.call_subroutine(here_, subroutine, next_bci_);
        stack_.push({stack_type::return_address, no_register, copy});
        go_to({copy, subroutine});
    }

    /// With the `if` that nearly always follows, `lcmp` is one branch.
    void compare_longs() {
        const opcode next{bytes_[next_bci_]};
        if (outline_.is_label(next_bci_) || !classfile::is_between(next, opcode::ifeq, opcode::ifle)) {
            return computations_.translate(opcode::lcmp);
        }
        here_.bci = next_bci_;
        next_bci_ += 3;
        branch<int64>(static_cast<condition>(classfile::distance(opcode::ifeq, next)));
    }

    template <class T>
    void branch(condition test) {
        using enum condition;
        if (stack_.top(1).slot == no_register) {
            stack_.swap();
            test = mirrored(test);
        }
        if constexpr (std::same_as<T, reference>) {
            emit_branch<T, equal, not_equal>(test);
        } else {
            emit_branch<T, equal, not_equal, less, greater_or_equal, greater, less_or_equal>(test);
        }
    }

    template <class T, condition... Tests>
    void emit_branch(condition test) {
        const auto target = [this] {
            return blocks_.reach(at_offset(classfile::read_s2(&bytes_[here_.bci + 1])), stack_.entries());
        };
        stack_.settle(2);
        const bool is_null = stack_.top().type == stack_type::reference && stack_.top().slot == no_register;
        if (const std::optional<int32> right = is_null ? 0 : stack_.small_constant()) {
            stack_.drop();
            const reg left = stack_.pop();
            const destination to = target();
            ((test == Tests ? code_.emit(op::branch_constant<T, Tests>{{}, left, *right, to}) : void()), ...);
        } else {
            const std::array<reg, 2> both = stack_.pop<2>();
            const destination to = target();
            ((test == Tests ? code_.emit(op::branch<T, Tests>{{}, both[0], both[1], to}) : void()), ...);
        }
    }

    void switch_on(const classfile::switch_operands& operands) {
        stack_.settle(1);
        const reg key = stack_.pop();
        const auto target = [this](std::int32_t offset) { return blocks_.reach(at_offset(offset), stack_.entries()); };
        std::vector<op::switch_case> cases;
        cases.reserve(operands.size());
        for (std::size_t i = 0; i < operands.size(); ++i)
            cases.push_back({operands.key(i), target(operands.offset(i))});
        code_.emit_switch(key, cases, target(operands.default_offset()));
        block_ended_ = true;
    }

    /// JVMS 6.5, ireturn.
    void narrow_result() {
        if (source_.is_trusted) return;
        switch (classfile::return_type(source_.file.descriptor(source_.method))) {
        case classfile::basic_type::boolean:
            if (const std::optional<int32> known = stack_.small_constant(); known == 0 || known == 1) return;
            stack_.push_constant(int32{1});
            return computations_.translate(opcode::iand);
        case classfile::basic_type::byte: return computations_.translate(opcode::i2b);
        case classfile::basic_type::char_: return computations_.translate(opcode::i2c);
        case classfile::basic_type::short_: return computations_.translate(opcode::i2s);
        default: return;
        }
    }

    void return_from(reg result) {
        locking_.before_return();
        code_.emit_return(result);
        block_ended_ = true;
    }

    const method_source& source_;
    classfile::byte_span bytes_;
    assembler code_{source_.argument_count()};
    outline outline_;
    locking locking_;
    blocks blocks_;
    operand_stack stack_{code_};
    computations computations_{code_, stack_};
    pool_uses pool_{source_.file.pool, code_, stack_};

    origin here_;
    std::uint16_t next_bci_ = 0;
    bool block_ended_ = false;
    std::optional<block_key> falls_to_;
};

}  // namespace translation

VMKIT_DECL body& translate(const method_source& source, std::pmr::memory_resource& arena) {
    const std::optional<classfile::code_attribute> bytecode = source.file.code(source.method);
    if (!bytecode) classfile::throw_format_error("Absent Code attribute in method that is not native or abstract");
    using namespace translation;
    translator plain{source, *bytecode, lock_checks::none};
    body& translated = plain.run(arena);
    if (source.is_trusted || !plain.has_monitor_bytecodes() || lock_balance{translated}.prove()) return translated;
    return translator{source, *bytecode, lock_checks::at_run_time}.run(arena);
}

VMKIT_DECL body& wrap_builtin(const method_source& source, address function, std::pmr::memory_resource& arena) {
    assembler code{source.argument_count()};
    translation::locking lock{source, code, translation::lock_checks::none};
    const reg result = code.new_temporary();
    const classfile::basic_type returned = classfile::return_type(source.file.descriptor(source.method));
    if (returned == classfile::basic_type::reference) {
        code.emit(op::call_builtin<reference>{.result = result, .function = function});
    } else {
        code.emit(op::call_builtin<any>{.result = result, .function = function});
    }
    lock.before_return();
    code.emit_return(returned == classfile::basic_type::void_ ? no_register : result);
    lock.finish(1);
    return code.finish(arena);
}

}  // namespace vmkit::code
