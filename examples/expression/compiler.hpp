#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <expression/node.hpp>
#include <expression/operand.hpp>
#include <vmkit/classfile/class_writer.hpp>
#include <vmkit/support/function_ref.hpp>

namespace expr {

namespace classfile = vmkit::classfile;
using classfile::opcode;

/// The expression cannot be compiled as things stand, and `what()` says why.
class declined : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// A class that implements Function, over the root, and BiFunction, over the root and a Map of variables.
struct generated_class {
    std::vector<std::uint8_t> bytes;
    /// For its initialiser.
    std::vector<value> constants;
};

/// Writes the class for one program. It knows no kind of node: each emits its own code, with the help offered here.
class compiler {
public:
    /// `interpreter` is a Linkage.Interpreter, and `generation` is passed back to it. Throws `declined`.
    static generated_class generate(const program& compiled, std::string_view class_name, const value& interpreter,
                                    unsigned generation);

    const library& java;
    /// For fields and initialisers of a node's own.
    classfile::class_writer owner;
    /// Its stack is empty between nodes.
    classfile::method_writer& code;

    [[noreturn]] void decline(const std::string& reason) const { throw declined{reason}; }

    // Nodes: compiler.cpp.

    /// Emits a node. One that has never run becomes a hand-over, and the code after that is left out as unreachable.
    operand compile(const node& part) { return settle(compile_in_pieces(part)); }
    /// The same, but a string may be left unjoined.
    operand compile_in_pieces(const node& part);
    /// The same for a condition, whose boolean it leaves on the stack.
    void push_test(const node& condition);
    /// Jumps over `first` with an instruction that takes what is on the stack, and otherwise over `second`.
    operand either(opcode to_second, vmkit::function_ref<operand()> first, vmkit::function_ref<operand()> second);

    // Guards: guards.cpp.

    /// What `expect` would make sure of for the value that `compile(part)` gave.
    shape expected_shape(const node& part, const operand& given) const;
    /// Makes sure of a demand on that value, and hands over if it fails. Returns it with its narrower type, unboxed.
    operand expect(const node& part, const operand& given, const shape& expected, const demand& needed = {});
    /// Has the interpreter finish the evaluation, from the values computed so far. `suspect` has changed its type.
    void hand_over(const node* suspect = nullptr);

    // Values: operands.cpp.

    operand root() const;
    operand variables() const;
    operand constant(const value& known) const;
    /// Pushes a value: as it is, or widened, boxed or cast to a type.
    void push(const operand& pushed);
    void push(const operand& pushed, const type_ref& wanted);
    /// Takes the value of this type off the stack.
    operand pop(const type_ref& type, bool can_be_null = true);
    /// Calls a method or constructor, or reads a field. Any receiver comes first.
    operand call(const member_ref& called, std::span<const operand> arguments);
    operand call(const member_ref& called, std::initializer_list<operand> arguments) {
        return call(called, {arguments.begin(), arguments.size()});
    }
    /// Joins a string's pieces, if it has any.
    operand settle(const operand& given);
    /// The name for an instruction. Declines if the code may not mention the type.
    std::string_view name_of(const type_ref& type) const;

private:
    /// A node whose parent is still being emitted.
    struct finished_node {
        const node* part;
        operand result;
    };

    compiler(const library& runtime, std::string_view class_name, value interpreter, unsigned generation);
    void write_entry_points();
    void screen(const node& part, const operand& result);
    operand guard(const node* suspect, const operand& given, const type_ref& narrower, bool lets_null_pass,
                  vmkit::function_ref<void(classfile::label passed)> jump_if_right);
    operand expect_instance(const node& part, const operand& given, const type_ref& type, bool lets_null_pass);
    operand expect_shape(const node& part, const operand& given, const shape& expected);
    void push_constant(const value& known, const type_ref& type);
    void push_joined(const std::vector<operand>& pieces);
    void widen(basic_type from, basic_type to);

    value interpreter_;
    unsigned generation_;
    std::vector<finished_node> finished_;
    std::vector<value> constants_;
    std::vector<classfile::member_name> constant_fields_;
};

}  // namespace expr
