#pragma once

#include <algorithm>
#include <cstdint>

#include <vmkit/classfile/bytecodes.hpp>
#include <vmkit/classfile/verification/frame.hpp>
#include <vmkit/classfile/verification/type_system.hpp>

namespace vmkit::classfile::verification {

/// The index of the descriptor of a member reference, a dynamic constant or a call site.
inline std::uint16_t descriptor_index_of(const constant_pool& pool, std::uint16_t index) {
    const std::uint16_t name_and_type = read_u2(pool.entry(index, pool.tag(index)) + 2);
    return read_u2(pool.entry(name_and_type, constant_tag::name_and_type) + 2);
}

/// The type rules of the instructions that name a field or a method.
class member_rules {
public:
    member_rules(const class_file& file, class_hierarchy& hierarchy, type_system& types, frame& state)
        : file_{file}, pool_{file.pool}, hierarchy_{hierarchy}, types_{types}, frame_{state} {}

    void access_field(opcode op, std::uint16_t index) {
        if (pool_.tag(index) != constant_tag::field_ref) reject_constant(index);
        const member_ref_constant field = pool_.member_ref(index);
        const type holder = types_.class_at(field.class_index);
        const type value = types_.field_type_at(descriptor_index_of(pool_, index));
        const bool is_put = op == opcode::putstatic || op == opcode::putfield;
        if (is_put) frame_.pop(value);
        if (op == opcode::getfield || op == opcode::putfield) {
            if (types_.is_array(holder)) reject("Expecting reference to class at constant pool index {}", index);
            // A constructor may assign its own class's fields before it calls another constructor.
            if (is_put && frame_.peek() == kind::uninitialized_this && holder == types_.current() && declares(field)) {
                frame_.pop_reference();
            } else {
                check_protected(op, field, frame_.pop(holder));
            }
        }
        if (!is_put) frame_.push(value);
    }

    void invoke(byte_span code, std::size_t bci) {
        const opcode op{code[bci]};
        const std::uint16_t index = read_u2(&code[bci + 1]);
        if (!can_invoke(op, pool_.tag(index))) reject_constant(index);
        const method_type signature = types_.method_type_at(descriptor_index_of(pool_, index));
        if (op == opcode::invokedynamic) {
            if (read_u2(&code[bci + 3]) != 0) reject("Third and fourth operand bytes of invokedynamic must be zero");
            if (pool_.dynamic(index).name.starts_with('<')) reject("Illegal call to internal method");
            pop_arguments(signature);
        } else {
            const member_ref_constant method = pool_.member_ref(index);
            const bool is_constructor = op == opcode::invokespecial && method.name == "<init>";
            if (method.name.starts_with('<') && !is_constructor) reject("Illegal call to internal method");
            if (op == opcode::invokeinterface) check_interface_operands(signature, &code[bci + 3]);
            if (op == opcode::invokespecial && !is_constructor) check_special_target(method, pool_.tag(index));
            pop_arguments(signature);
            if (is_constructor) return initialize(method, code);
            pop_receiver(op, method);
        }
        if (signature.result != kind::top) frame_.push(signature.result);
    }

private:
    bool can_invoke(opcode op, constant_tag tag) const {
        if (op == opcode::invokedynamic) return tag == constant_tag::invoke_dynamic;
        if (op == opcode::invokeinterface) return tag == constant_tag::interface_method_ref;
        const bool may_name_interface = op != opcode::invokevirtual && file_.major_version >= version::java_8;
        return tag == constant_tag::method_ref || (may_name_interface && tag == constant_tag::interface_method_ref);
    }

    static void check_interface_operands(const method_type& signature, const std::uint8_t* operands) {
        std::size_t slots = 1;
        for (const type parameter : signature.parameters) slots += parameter.is_wide() ? 2 : 1;
        if (operands[0] != slots) reject("Inconsistent args count operand in invokeinterface");
        if (operands[1] != 0) reject("Fourth operand byte of invokeinterface must be zero");
    }

    void check_special_target(const member_ref_constant& method, constant_tag tag) {
        const type holder = types_.class_at(method.class_index);
        if (holder == types_.current() || method.class_name == file_.super_name()) return;
        frame_.work().spend(file_.interfaces.size());
        for (const std::uint16_t index : file_.interfaces) {
            if (types_.class_at(index) == holder) return;
        }
        if (!types_.is_assignable(types_.current(), holder)) {
            reject("Bad invokespecial instruction: current class isn't assignable to reference class.");
        }
        if (tag == constant_tag::interface_method_ref) {
            reject("Bad invokespecial instruction: interface method reference is in an indirect superinterface.");
        }
    }

    void pop_arguments(const method_type& signature) {
        for (std::size_t i = signature.parameters.size(); i-- != 0;) frame_.pop(signature.parameters[i]);
    }

    void pop_receiver(opcode op, const member_ref_constant& method) {
        if (op == opcode::invokestatic) return;
        const type holder = types_.class_at(method.class_index);
        const type receiver = frame_.pop(op == opcode::invokespecial ? types_.current() : holder);
        const bool clones_array = holder == types_.object() && types_.is_array(receiver) && method.name == "clone";
        if (op == opcode::invokevirtual && !clones_array) check_protected(op, method, receiver);
    }

    void initialize(const member_ref_constant& constructor, byte_span code) {
        const type holder = types_.class_at(constructor.class_index);
        const type receiver = frame_.pop_reference();
        if (receiver == kind::uninitialized_this) {
            if (holder != types_.current() && constructor.class_name != file_.super_name()) {
                throw rejection{"Bad <init> method call",
                                frame::mismatch(types_.describe(holder), types_.describe(types_.current()))};
            }
            frame_.replace_everywhere(receiver, types_.current());
            frame_.set_this_uninitialized(false);
        } else if (receiver.is_uninitialized()) {
            const std::uint16_t made_index = read_u2(&code[receiver.payload() + 1]);
            if (const type made = types_.class_at(made_index); made != holder) {
                throw rejection{"Call to wrong <init> method",
                                frame::mismatch(types_.describe_constant(made, made_index),
                                                types_.describe_constant(holder, constructor.class_index))};
            }
            check_protected(opcode::invokespecial, constructor, holder);
            frame_.replace_everywhere(receiver, holder);
        } else {
            frame_.reject_popped("Bad operand type when invoking <init>");
        }
    }

    bool declares(const member_ref_constant& field) {
        frame_.work().spend(file_.fields.size());
        return std::any_of(file_.fields.begin(), file_.fields.end(), [&](const member& own) {
            return file_.name(own) == field.name && file_.descriptor(own) == field.descriptor;
        });
    }

    /// JVMS 4.10.1.8: another package's protected member may be used only on the current class and its subclasses.
    void check_protected(opcode op, const member_ref_constant& target, type receiver) {
        if (receiver == types_.current() || !hierarchy_.is_superclass_of_current(target.class_name)) return;
        if (!hierarchy_.is_protected_in_other_package(target.class_name, target.name, target.descriptor)) return;
        // Anything passes for an interface, but that must not open Object's protected methods.
        if (receiver == types_.object() || !types_.is_assignable(receiver, types_.current())) {
            frame_.reject_popped(formatted("Bad access to protected data in {}", name_of(op)),
                                 types_.describe(types_.current()));
        }
    }

    const class_file& file_;
    const constant_pool& pool_;
    class_hierarchy& hierarchy_;
    type_system& types_;
    frame& frame_;
};

}  // namespace vmkit::classfile::verification
