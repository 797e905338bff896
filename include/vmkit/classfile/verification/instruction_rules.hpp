#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/stack_effects.hpp>
#include <vmkit/classfile/verification/frame.hpp>
#include <vmkit/classfile/verification/member_rules.hpp>

namespace vmkit::classfile::verification {

/// What each instruction needs of a frame and does to it (JVMS 4.10.1.9). Where control goes is `method_checker`'s job.
class instruction_rules {
public:
    instruction_rules(const class_file& file, class_hierarchy& hierarchy, type_system& types, frame& state)
        : file_{file}, types_{types}, frame_{state}, members_{file, hierarchy, types, state} {}

    /// `result` is the method's return type.
    void apply(byte_span code, std::size_t bci, type result) {
        using enum opcode;
        const std::uint8_t* const at = &code[bci];
        const opcode op{*at};
        if (const auto access = local_access_at(at)) return access_local(*access);
        if (const stack_effect effect = stack_effect_of(op); effect.pops != nullptr) {
            if (op == tableswitch || op == lookupswitch) check_switch(code, bci);
            return apply_effect(effect);
        }
        if (is_between(op, getstatic, putfield)) return members_.access_field(op, read_u2(at + 1));
        if (is_between(op, invokevirtual, invokedynamic)) return members_.invoke(code, bci);
        if (is_between(op, ireturn, return_)) return check_return(op, result);
        if (is_between(op, dup, dup2_x2))
            return frame_.duplicate(duplication_of(op).copied, duplication_of(op).skipped);
        if (is_array_load(op)) return load_element(op);
        if (is_array_store(op)) return store_element(op);
        switch (op) {
        case aconst_null: return frame_.push(kind::null);
        case ldc: return load_constant(at[1], false);
        case ldc_w:
        case ldc2_w: return load_constant(read_u2(at + 1), op == ldc2_w);
        case pop: return frame_.discard(1);
        case pop2: return frame_.discard(2);
        case swap: return frame_.swap();
        case new_: return allocate(read_u2(at + 1), bci);
        case newarray: return allocate_array(primitive_array(at[1]), 1);
        case anewarray: return allocate_array(types_.array_of_class_at(read_u2(at + 1)), 1);
        case multianewarray: return allocate_array(types_.class_at(read_u2(at + 1)), at[3]);
        case arraylength: return measure_array();
        case checkcast:
        case instanceof: return test_type(op, types_.class_at(read_u2(at + 1)));
        case athrow: frame_.pop(types_.throwable()); return;
        case iinc: frame_.load(at[1], basic_type::int_); return;
        case wide:
            if (opcode{at[1]} == ret) break;
            frame_.load(read_u2(at + 2), basic_type::int_);
            return;
        default: break;
        }
        reject("Bad instruction: a class with stack maps cannot use jsr or ret");
    }

private:
    type pop_value(basic_type of) {
        return of == basic_type::reference ? frame_.pop_reference() : frame_.pop(primitive_type(of));
    }

    void apply_effect(stack_effect effect) {
        const std::string_view pops = effect.pops;
        for (std::size_t i = pops.size(); i-- != 0;) pop_value(basic_type_of(pops[i]));
        if (effect.pushes != 'V') frame_.push(primitive_type(basic_type_of(effect.pushes)));
    }

    void access_local(local_access access) {
        if (access.is_store) return frame_.store(access.slot, pop_value(access.type));
        frame_.push(frame_.load(access.slot, access.type));
    }

    void check_switch(byte_span code, std::size_t bci) const {
        if (file_.major_version < version::java_7) {
            for (std::size_t at = bci + 1; at < switch_operands::start(bci); ++at) {
                if (code[at] != 0) reject("Nonzero padding byte in lookupswitch or tableswitch");
            }
        }
        const switch_operands cases{code, bci};
        for (std::size_t i = 1; i < cases.size(); ++i) {
            if (cases.key(i - 1) >= cases.key(i)) reject("Bad lookupswitch instruction: the keys are not in order");
        }
    }

    void check_return(opcode op, type result) {
        if (op == opcode::return_) {
            if (result != kind::top) reject("Method expects a return value");
            if (frame_.this_is_uninitialized()) reject("Constructor must call super() or this() before return");
            return;
        }
        const type value = pop_value(basic_type_of("IJFDL"[distance(opcode::ireturn, op)]));
        if (result == kind::top) frame_.reject_popped("Method does not expect a return value");
        if (!types_.is_assignable(value, result)) {
            frame_.reject_popped("Bad return type", types_.describe(result) + " (from method signature)");
        }
    }

    /// `op` loads or stores an element.
    type pop_array(opcode op) {
        const basic_type element = element_type_of(op);
        const type array = frame_.pop_reference();
        if (array == kind::null) return array;
        if (types_.is_array(array)) {
            const basic_type found = basic_type_of(types_.name_of(array)[1]);
            if (found == element || (found == basic_type::boolean && element == basic_type::byte)) return array;
        }
        const std::string headline = formatted("{} in {}", frame::bad_operand, name_of(op));
        if (element == basic_type::reference) frame_.reject_popped(headline, frame::any_reference);
        if (element == basic_type::byte) frame_.reject_popped(headline);
        frame_.reject_popped(headline, formatted("'[{}'", letter_of(element)));
    }

    void load_element(opcode op) {
        frame_.pop(kind::int_);
        const type array = pop_array(op);
        if (op != opcode::aaload) return frame_.push(primitive_type(element_type_of(op)));
        frame_.push(array == kind::null ? array : types_.component_of(array));
    }

    void store_element(opcode op) {
        frame_.pop(op == opcode::aastore ? types_.object() : primitive_type(element_type_of(op)));
        frame_.pop(kind::int_);
        pop_array(op);
    }

    void measure_array() {
        const type array = frame_.pop_reference();
        if (array != kind::null && !types_.is_array(array)) {
            frame_.reject_popped(formatted("{} in arraylength", frame::bad_operand));
        }
        frame_.push(kind::int_);
    }

    void load_constant(std::uint16_t index, bool is_wide) {
        const type value = type_of_constant(index);
        if (value == kind::top || value.is_wide() != is_wide) reject_constant(index);
        frame_.push(value);
    }

    type type_of_constant(std::uint16_t index) {
        switch (file_.pool.tag(index)) {
        case constant_tag::integer: return kind::int_;
        case constant_tag::float_: return kind::float_;
        case constant_tag::long_: return kind::long_;
        case constant_tag::double_: return kind::double_;
        case constant_tag::string: return types_.named("java/lang/String");
        case constant_tag::class_: return types_.named("java/lang/Class");
        case constant_tag::method_handle: return types_.named("java/lang/invoke/MethodHandle");
        case constant_tag::method_type: return types_.named("java/lang/invoke/MethodType");
        case constant_tag::dynamic: return types_.field_type_at(descriptor_index_of(file_.pool, index));
        default: return kind::top;
        }
    }

    void allocate(std::uint16_t class_index, std::size_t bci) {
        if (types_.is_array(types_.class_at(class_index))) reject("Illegal new instruction: the class is an array");
        frame_.push({kind::uninitialized, static_cast<std::uint32_t>(bci)});
    }

    type primitive_array(std::uint8_t element_code) {
        const basic_type element{element_code};
        if (element < basic_type::boolean || !is_primitive(element)) reject("Illegal primitive array type");
        constexpr std::string_view names = "[Z[C[F[D[B[S[I[J";
        return types_.named(names.substr(names.find(letter_of(element)) - 1, 2));
    }

    void allocate_array(type array, std::size_t dimensions) {
        if (dimensions == 0 || dimensions > types_.name_of(array).find_first_not_of('[')) {
            reject("Illegal dimension in multianewarray instruction: {}", dimensions);
        }
        for (; dimensions != 0; --dimensions) frame_.pop(kind::int_);
        frame_.push(array);
    }

    void test_type(opcode op, type tested) {
        frame_.pop(types_.object());
        frame_.push(op == opcode::checkcast ? tested : type{kind::int_});
    }

    const class_file& file_;
    type_system& types_;
    frame& frame_;
    member_rules members_;
};

}  // namespace vmkit::classfile::verification
