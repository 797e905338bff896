#include <expression/compiler.hpp>
#include <vmkit/support/modified_utf8.hpp>

namespace expr {

namespace {

opcode instruction_for(const member_ref& used) {
    if (used.is_field()) return used.is_static() ? opcode::getstatic : opcode::getfield;
    if (used.is_constructor()) return opcode::invokespecial;
    if (used.is_static()) return opcode::invokestatic;
    return used.owner().is_interface() ? opcode::invokeinterface : opcode::invokevirtual;
}

classfile::member_name spelling_of(const member_ref& used) {
    return {std::string{used.owner().internal_name()}, std::string{used.name()}, std::string{used.descriptor()},
            used.owner().is_interface()};
}

/// The bootstrap method that javac uses for `+`. In the recipe, \1 stands for the next argument.
std::uint16_t concatenation(classfile::class_builder& file, std::string_view recipe) {
    const std::uint16_t factory = file.pool.member_ref(
        classfile::constant_tag::method_ref, "java/lang/invoke/StringConcatFactory", "makeConcatWithConstants",
        "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/String;"
        "[Ljava/lang/Object;)Ljava/lang/invoke/CallSite;");
    return file.bootstrap_method(file.pool.method_handle(classfile::reference_kind::invoke_static, factory),
                                 {file.pool.string(vmkit::modified_utf8::from_utf8(recipe))});
}

}  // namespace

operand compiler::root() const { return {.type = java.object_type, .variable = code.parameter(0)}; }

operand compiler::variables() const { return {.type = java.object_type, .variable = code.parameter(1)}; }

operand compiler::constant(const value& known) const {
    if (known.is_null()) return {};
    type_ref type = known.kind() == basic_type::reference ? known.type(java.vm()) : java.primitive(known.kind());
    while (!java.can_name(type)) type = type.superclass();
    return {.type = type, .can_be_null = false, .constant = known};
}

std::string_view compiler::name_of(const type_ref& type) const {
    if (!java.can_name(type)) decline(type.name() + " is not public, or is not visible from the engine's loader");
    return type.internal_name();
}

void compiler::push(const operand& pushed) {
    if (pushed.variable) {
        code.load(*pushed.variable);
    } else if (pushed.pieces.empty()) {
        push_constant(pushed.constant, pushed.type);
    } else {
        push_joined(pushed.pieces);
    }
}

void compiler::push(const operand& pushed, const type_ref& wanted) {
    push(pushed);
    if (!pushed.type || !code.is_reachable()) return;
    if (!pushed.is_primitive()) {
        if (wanted.is_primitive()) throw std::logic_error{"only `expect` unboxes, since the value may be null"};
        if (!pushed.type.is_subtype_of(wanted)) code.check_cast(name_of(wanted));
        return;
    }
    const bool takes_primitive = wanted.unboxed_kind() != basic_type::reference;
    const basic_type kind = takes_primitive ? wanted.unboxed_kind() : pushed.type.kind();
    widen(pushed.type.kind(), kind);
    if (wanted.is_primitive()) return;
    const member_ref box =
        java.method(java.primitive(kind).boxed(), "valueOf", formatted("({}", classfile::letter_of(kind)));
    code.member(opcode::invokestatic, spelling_of(box));
}

void compiler::widen(basic_type from, basic_type to) {
    using enum basic_type;
    if (from == to) return;
    if (to == long_) code.op(opcode::i2l);
    if (to == float_) code.op(from == long_ ? opcode::l2f : opcode::i2f);
    if (to == double_) code.op(from == float_ ? opcode::f2d : from == long_ ? opcode::l2d : opcode::i2d);
}

void compiler::push_constant(const value& known, const type_ref& type) {
    switch (known.kind()) {
    case basic_type::boolean: code.push_int(known.as<bool>() ? 1 : 0); return;
    case basic_type::long_: code.push_long(known.as<std::int64_t>()); return;
    case basic_type::float_: code.push_float(known.as<float>()); return;
    case basic_type::double_: code.push_double(known.as<double>()); return;
    case basic_type::reference: break;
    default: code.push_int(known.as<std::int32_t>()); return;
    }
    if (known.is_null()) {
        code.push_null();
        return;
    }

    // Any object can be a constant in a static final field, and the optimiser then treats it as one.
    std::size_t index = 0;
    while (index != constants_.size() && !(constants_[index].as_object() == known.as_object())) ++index;
    if (index == constants_.size()) {
        constants_.push_back(known);
        constant_fields_.push_back(owner.constant(type.descriptor(), [&](classfile::method_writer& initializer) {
            initializer.push_int(static_cast<int>(index));
            initializer.member(opcode::invokestatic, spelling_of(java.helper("Linkage", "constant")));
            initializer.check_cast(type.internal_name());
        }));
    }
    code.member(opcode::getstatic, constant_fields_[index]);
}

void compiler::push_joined(const std::vector<operand>& pieces) {
    std::string recipe;
    std::string parameters;
    for (const operand& piece : pieces) {
        const bool is_text = piece.is_constant() && piece.type == java.string_type;
        const std::string text = is_text ? piece.constant.as<std::string>() : "";
        if (is_text && text.find_first_of("\1\2") == std::string::npos) {
            recipe += text;
            continue;
        }
        push(piece);
        recipe += '\1';
        parameters += piece.type.descriptor();
    }
    code.invoke_dynamic(concatenation(owner.file, recipe), "join", formatted("({})Ljava/lang/String;", parameters));
    code.member(opcode::invokestatic, spelling_of(java.helper("Bounds", "checked")));
}

operand compiler::pop(const type_ref& type, bool can_be_null) {
    const type_ref& known = type.is_primitive() || java.can_name(type) ? type : java.object_type;
    const classfile::local variable = code.new_local(known.descriptor());
    code.store(variable);
    return {.type = known, .can_be_null = can_be_null && !type.is_primitive(), .variable = variable};
}

operand compiler::settle(const operand& given) {
    if (given.pieces.empty()) return given;
    push(given);
    return pop(given.type, false);
}

operand compiler::call(const member_ref& called, std::span<const operand> arguments) {
    const std::string_view holder = name_of(called.owner());
    if (called.is_constructor()) code.new_object(holder).duplicate();
    if (called.has_receiver()) {
        push(arguments.front(), called.owner());
        arguments = arguments.subspan(1);
    }
    for (std::size_t index = 0; index != arguments.size(); ++index)
        push(arguments[index], called.parameters().at(index));
    code.member(instruction_for(called), spelling_of(called));
    return called.result().kind() == basic_type::void_ ? operand{} : pop(called.result(), !called.is_constructor());
}

}  // namespace expr
