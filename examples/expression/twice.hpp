#pragma once

#include <stdexcept>
#include <utility>

#include <expression/compiler.hpp>
#include <expression/evaluation.hpp>

namespace expr {

/// A node as a host would write one. `engine.define("twice", twice_node::make)` adds `#twice(n)` to the language.
class twice_node final : public node {
public:
    using node::node;

    static node_ptr make(node_list arguments) {
        if (arguments.size() != 1) throw std::invalid_argument{"#twice takes one argument"};
        return std::make_unique<twice_node>(std::move(arguments));
    }

    value evaluate(evaluation& run) const override {
        const value number = run.evaluate(child(0));
        if (number.kind() != basic_type::int_) throw evaluation_error{failure::invalid, "#twice takes an int"};
        return number.as<int>() << 1;
    }

    bool can_compile() const override { return true; }

    operand emit(compiler& out) const override {
        const operand given = out.compile(child(0));
        const shape expected = out.expected_shape(child(0), given);
        if (expected.kind() != basic_type::int_) out.decline("#twice was last given no int");
        out.push(out.expect(child(0), given, expected));
        out.code.push_int(1).op(opcode::ishl);
        return out.pop(out.java.primitive(basic_type::int_));
    }
};

}  // namespace expr
