#pragma once

#include <string_view>
#include <vector>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/constant_pool.hpp>
#include <vmkit/classfile/descriptor.hpp>
#include <vmkit/code/translation/operand_stack.hpp>

namespace vmkit::code::translation {

constexpr stack_type stack_type_for(classfile::basic_type type) {
    switch (type) {
    case classfile::basic_type::long_: return stack_type::int64;
    case classfile::basic_type::float_: return stack_type::float32;
    case classfile::basic_type::double_: return stack_type::float64;
    case classfile::basic_type::reference: return stack_type::reference;
    default: return stack_type::int32;
    }
}

/// Whether the library links this call as it links an invokedynamic: invoke, invokeExact and VarHandle's access modes.
constexpr bool takes_appendix(const classfile::member_ref_constant& called) {
    const std::string_view name = called.name;
    if (called.class_name == "java/lang/invoke/MethodHandle") return name == "invoke" || name == "invokeExact";
    if (called.class_name != "java/lang/invoke/VarHandle") return false;
    for (const std::string_view mode :
         {"get", "getVolatile", "getAcquire", "getOpaque", "set", "setVolatile", "setRelease", "setOpaque"}) {
        if (name == mode) return true;
    }
    return name.starts_with("getAnd") || name.starts_with("compareAnd") || name.starts_with("weakCompareAnd");
}

/// Translates the bytecodes that name something in the constant pool. Most become unresolved instructions.
class pool_uses {
public:
    pool_uses(const classfile::constant_pool& pool, assembler& code, operand_stack& stack)
        : pool_{pool}, code_{code}, stack_{stack} {}

    void load_constant(std::uint16_t index) {
        using classfile::constant_tag;
        switch (pool_.tag(index)) {
        case constant_tag::integer: return stack_.push_constant(pool_.int_value(index));
        case constant_tag::float_: return stack_.push_constant(pool_.float_value(index));
        case constant_tag::long_: return stack_.push_constant(pool_.long_value(index));
        case constant_tag::double_: return stack_.push_constant(pool_.double_value(index));
        case constant_tag::dynamic:
            if (const auto type = classfile::basic_type_of(pool_.dynamic(index).descriptor); is_primitive(type)) {
                const reg result = stack_.push_result(stack_type_for(type));
                return code_.emit_unresolved(op::pool_primitive{.result = result, .pool_index = index});
            }
            [[fallthrough]];
        default: return push_reference(index);
        }
    }

    /// The instruction has the register type of the field. Resolution changes it for that of the stored type.
    void access_field(classfile::opcode spelled, std::uint16_t index) {
        const stack_type type = stack_type_for(classfile::basic_type_of(pool_.member_ref(index).descriptor));
        with_type(type, [&]<class T>(T) {
            if (spelled == classfile::opcode::getstatic) {
                code_.emit_unresolved(op::get_static<T>{.result = stack_.push_result(type), .pool_index = index});
            } else if (spelled == classfile::opcode::putstatic) {
                code_.emit_unresolved(op::put_static<T, false>{.source = stack_.pop(), .pool_index = index});
            } else if (spelled == classfile::opcode::getfield) {
                const reg holder = stack_.pop();
                const reg result = stack_.push_result(type);
                code_.emit_unresolved(op::get_field<T>{.result = result, .holder = holder, .pool_index = index});
            } else {
                const auto [holder, source] = stack_.pop<2>();
                code_.emit_unresolved(op::put_field<T, false>{.source = source, .holder = holder, .pool_index = index});
            }
        });
    }

    /// `kind` says which of the four invoke bytecodes this is.
    void invoke(call_kind kind, std::uint16_t index) {
        const classfile::member_ref_constant called = pool_.member_ref(index);
        const unsigned receivers = kind == call_kind::static_method ? 0 : 1;
        const unsigned count = receivers + classfile::parameter_count(called.descriptor);
        if (kind == call_kind::direct && called.class_name == "java/lang/Object" && called.name == "<init>" &&
            count == 1) {
            code_.emit(op::construct_object{.instance = stack_.pop()});
        } else if (kind == call_kind::by_vtable && takes_appendix(called)) {
            code_.emit(op::check_non_null{.source = stack_.peek(count - 1)});
            call_with_appendix(index, count, called.descriptor);
        } else {
            call(kind, index, count, called.descriptor);
        }
    }

    void invoke_dynamic(std::uint16_t index) {
        const std::string_view descriptor = pool_.dynamic(index).descriptor;
        call_with_appendix(index, classfile::parameter_count(descriptor), descriptor);
    }

    void new_instance(std::uint16_t index) {
        code_.emit_unresolved(op::new_instance{.result = new_reference(), .pool_index = index});
    }

    void new_array(std::uint16_t index, std::uint8_t primitive_type) {
        const reg length = stack_.pop();
        code_.emit_unresolved(
            op::new_array{.result = new_reference(), .length = length, .pool_index = index, .type = primitive_type});
    }

    void new_multi_array(std::uint16_t index, unsigned dimensions) {
        operands_.resize(dimensions);
        stack_.pop_into(operands_);
        code_.emit_new_multi_array(new_reference(), index, operands_);
    }

    void check_cast(std::uint16_t index) { code_.emit(op::check_cast{.source = stack_.peek(), .pool_index = index}); }

    void instance_of(std::uint16_t index) {
        const reg source = stack_.pop();
        const reg result = stack_.push_result(stack_type::int32);
        code_.emit(op::instance_of{.result = result, .source = source, .pool_index = index});
    }

private:
    reg new_reference() { return stack_.push_result(stack_type::reference); }

    void push_reference(std::uint16_t index) {
        code_.emit_unresolved(op::pool_reference{.result = new_reference(), .pool_index = index});
    }

    /// Resolving the appendix also resolves the call, which must come straight after it.
    void call_with_appendix(std::uint16_t index, unsigned count, std::string_view descriptor) {
        for (unsigned below = count; below-- != 0;) stack_.peek(below);
        push_reference(index);
        call(call_kind::static_method, index, count + 1, descriptor);
    }

    void call(call_kind kind, std::uint16_t index, unsigned count, std::string_view descriptor) {
        operands_.resize(count);
        stack_.pop_into(operands_);
        const classfile::basic_type returned = classfile::return_type(descriptor);
        const reg result =
            returned == classfile::basic_type::void_ ? no_register : stack_.push_result(stack_type_for(returned));
        code_.emit_call(call_opcode(kind) | header::unresolved, index, operands_, result,
                        returned == classfile::basic_type::reference);
    }

    const classfile::constant_pool& pool_;
    assembler& code_;
    operand_stack& stack_;
    std::vector<reg> operands_;
};

}  // namespace vmkit::code::translation
