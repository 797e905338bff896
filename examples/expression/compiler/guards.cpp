#include <expression/compiler.hpp>

namespace expr {

shape compiler::expected_shape(const node& part, const operand& given) const {
    if (given.is_constant()) return shape::of(java, given.constant);
    return given.is_primitive() ? shape{given.type.boxed()} : part.result_type();
}

operand compiler::expect(const node& part, const operand& given, const shape& expected, const demand& needed) {
    if (given.is_constant() || given.is_primitive()) return given;
    switch (needed.strictness) {
    case demand::level::anything: return given;
    case demand::level::instance_or_null: return expect_instance(part, given, needed.supertype, true);
    case demand::level::instance: return expect_instance(part, given, needed.supertype, false);
    case demand::level::same_shape: break;
    }
    operand checked = expect_shape(part, given, expected);
    if (expected.kind() == basic_type::reference) return checked;
    return call(java.method(expected.type, formatted("{}Value", classfile::java_name_of(expected.kind()))), {checked});
}

operand compiler::expect_instance(const node& part, const operand& given, const type_ref& type, bool lets_null_pass) {
    if (given.type.is_subtype_of(type)) {
        if (lets_null_pass || !given.can_be_null) return given;
        return guard(nullptr, given, given.type, false,
                     [&](classfile::label passed) { code.jump(opcode::ifnonnull, passed); });
    }
    return guard(&part, given, type, lets_null_pass,
                 [&](classfile::label passed) { code.instance_of(name_of(type)).jump(opcode::ifne, passed); });
}

operand compiler::expect_shape(const node& part, const operand& given, const shape& expected) {
    if (expected.is_null()) {
        guard(nullptr, given, given.type, false, [&](classfile::label passed) { code.jump(opcode::ifnull, passed); });
        return {};
    }
    const bool is_nameable = java.can_name(expected.type);
    if (is_nameable && expected.type.is_leaf() && !expected.represented) {
        return expect_instance(part, given, expected.type, false);
    }
    const type_ref& identity = expected.represented ? expected.represented : expected.type;
    return guard(&part, given, is_nameable ? expected.type : given.type, false, [&](classfile::label passed) {
        const classfile::label is_null = code.new_label();
        code.jump(opcode::ifnull, is_null);
        push(expected.represented ? given : call(java.method(java.object_type, "getClass"), {given}));
        push(constant(identity.as_class().mirror()));
        code.jump(opcode::if_acmpeq, passed).place(is_null);
    });
}

operand compiler::guard(const node* suspect, const operand& given, const type_ref& narrower, bool lets_null_pass,
                        vmkit::function_ref<void(classfile::label)> jump_if_right) {
    const classfile::label passed = code.new_label();
    if (lets_null_pass) {
        push(given);
        code.jump(opcode::ifnull, passed);
    }
    push(given);
    jump_if_right(passed);
    hand_over(suspect);
    code.place(passed);
    push(given, narrower);
    return pop(narrower, lets_null_pass);
}

void compiler::hand_over(const node* suspect) {
    if (!code.is_reachable()) return;
    std::string nodes;
    int suspect_index = -1;
    for (std::size_t index = 0; index != finished_.size(); ++index) {
        nodes += formatted(" {}", finished_[index].part->number_);
        if (finished_[index].part == suspect) suspect_index = static_cast<int>(index);
    }

    const member_ref resume = java.helper("Linkage$Interpreter", "resume");
    push_constant(interpreter_, resume.owner());
    push(root());
    push(variables());
    code.push_string(formatted("{} {}{}", generation_, suspect_index, nodes));
    code.push_int(static_cast<int>(finished_.size())).new_array(classfile::object_descriptor);
    for (std::size_t index = 0; index != finished_.size(); ++index) {
        code.duplicate().push_int(static_cast<int>(index));
        push(finished_[index].result, java.object_type);
        code.op(opcode::aastore);
    }
    const std::string holder{resume.owner().internal_name()};
    code.member(opcode::invokeinterface, {holder, "resume", std::string{resume.descriptor()}}).return_result();
}

/// What `evaluation::evaluate` does for each value. A class other than Object answers for its subclasses, so most
/// values need no check, and most others only one that a later guard would make anyway.
void compiler::screen(const node& part, const operand& result) {
    if (java.allowed().reflection || part.names_a_type() || !result.type || !code.is_reachable()) return;
    if (result.type != java.object_type && !result.type.is_interface()) return java.screen(result.type);

    const classfile::label passed = code.new_label();
    const type_ref usual = part.result_type().type;
    const bool is_telling = usual && usual != java.object_type && java.can_name(usual);
    if (is_telling) {
        push(result);
        code.instance_of(usual.internal_name()).jump(opcode::ifne, passed);
    }
    call(java.helper("Safety", "screen"), {result, constant(usual.as_class().mirror())});
    if (is_telling) code.place(passed);
}

}  // namespace expr
