#include <utility>

#include <expression/compiler.hpp>

namespace expr {

namespace {

constexpr std::string_view takes_root = "(Ljava/lang/Object;)Ljava/lang/Object;";
constexpr std::string_view takes_root_and_variables = "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";

type_ref common_type(const library& java, const operand& one, const operand& other) {
    if (one.type && one.type == other.type) return one.type;
    const operand& typed = one.type ? one : other;
    const bool one_is_null = !one.type || !other.type;
    return one_is_null && typed.type ? typed.type.boxed() : java.object_type;
}

}  // namespace

compiler::compiler(const library& runtime, std::string_view class_name, value interpreter, unsigned generation)
    : java{runtime},
      owner{class_name},
      code{owner.method(classfile::acc_static, "evaluate", takes_root_and_variables)},
      interpreter_{std::move(interpreter)},
      generation_{generation} {}

generated_class compiler::generate(const program& compiled, std::string_view class_name, const value& interpreter,
                                   unsigned generation) {
    const node& tree = *compiled.tree;
    if (!tree.has_run()) throw declined{"it has not yet run to its end"};
    if (compiled.node_count > max_compiled_nodes) throw declined{formatted("it has over {} nodes", max_compiled_nodes)};

    compiler out{*compiled.java, class_name, interpreter, generation};
    out.push(out.compile(tree), out.java.object_type);
    out.code.return_result();
    out.write_entry_points();
    return {out.owner.build(), std::move(out.constants_)};
}

void compiler::write_entry_points() {
    const classfile::member_name evaluate{owner.name(), "evaluate", std::string{takes_root_and_variables}};
    owner.default_constructor();

    owner.implement("java/util/function/Function");
    classfile::method_writer& unary = owner.method(classfile::acc_public, "apply", takes_root);
    unary.load(unary.parameter(1)).push_null().member(opcode::invokestatic, evaluate).return_result();

    owner.implement("java/util/function/BiFunction");
    classfile::method_writer& binary = owner.method(classfile::acc_public, "apply", takes_root_and_variables);
    binary.load(binary.parameter(1)).load(binary.parameter(2)).member(opcode::invokestatic, evaluate).return_result();
}

operand compiler::compile_in_pieces(const node& part) {
    if (const value* const known = part.constant()) return constant(*known);
    if (!part.has_run()) hand_over();
    if (!code.is_reachable()) return {};
    if (!part.can_compile()) decline("a node, such as a selection or projection, cannot be compiled");

    // Once a node has its value, the interpreter would no longer need those of its children.
    const std::size_t before = finished_.size();
    operand result = part.emit(*this);
    finished_.resize(before);
    finished_.push_back({&part, result});
    screen(part, result);
    return result;
}

void compiler::push_test(const node& condition) {
    const operand result = compile(condition);
    const bool is_boolean = result.is_primitive() && result.type.kind() == basic_type::boolean;
    push(is_boolean ? result : call(java.to_boolean, {result}));
}

operand compiler::either(opcode to_second, vmkit::function_ref<operand()> first,
                         vmkit::function_ref<operand()> second) {
    struct branch {
        operand result;
        bool ends;
        classfile::label end;
    };
    const auto emit_branch = [this](vmkit::function_ref<operand()> emit) {
        const std::size_t before = finished_.size();
        const branch emitted{settle(emit()), code.is_reachable(), code.new_label()};
        finished_.resize(before);
        code.jump(opcode::goto_, emitted.end);
        return emitted;
    };
    const classfile::label second_start = code.new_label();
    code.jump(to_second, second_start);
    const branch one = emit_branch(first);
    code.place(second_start);
    const branch other = emit_branch(second);
    if (!one.ends || !other.ends) {
        code.place(one.ends ? one.end : other.end);
        return one.ends ? one.result : other.result;
    }

    // Only now are both types known, so each branch goes on to a tail that converts its value.
    const type_ref type = common_type(java, one.result, other.result);
    const classfile::local joined = code.new_local(type.descriptor());
    const classfile::label done = code.new_label();
    for (const branch& each : {one, other}) {
        code.place(each.end);
        push(each.result, type);
        code.store(joined).jump(opcode::goto_, done);
    }
    code.place(done);
    return {.type = type, .can_be_null = one.result.can_be_null || other.result.can_be_null, .variable = joined};
}

}  // namespace expr
