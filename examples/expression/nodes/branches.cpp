// The nodes that may leave a child out.

#include <utility>

#include <expression/compiler.hpp>
#include <expression/evaluation.hpp>
#include <expression/nodes/nodes.hpp>

namespace expr {

namespace {

class choice_node final : public node {
public:
    using node::node;

    value evaluate(evaluation& run) const override { return run.evaluate(child(run.test(child(0)) ? 1 : 2)); }
    bool can_compile() const override { return true; }

    operand emit(compiler& out) const override {
        out.push_test(child(0));
        return out.either(opcode::ifeq, [&] { return out.compile(child(1)); }, [&] { return out.compile(child(2)); });
    }
};

/// `and`, which false decides, or `or`, which true does.
class logic_node final : public node {
public:
    logic_node(bool decisive, node_list sides) : node{std::move(sides)}, decisive_{decisive} {}

    value evaluate(evaluation& run) const override {
        return run.test(child(0)) == decisive_ ? decisive_ : run.test(child(1));
    }
    bool can_compile() const override { return true; }

    operand emit(compiler& out) const override {
        const auto right_side = [&] {
            out.push_test(child(1));
            return out.pop(out.java.primitive(basic_type::boolean));
        };
        out.push_test(child(0));
        return out.either(decisive_ ? opcode::ifne : opcode::ifeq, right_side, [&] { return out.constant(decisive_); });
    }

private:
    bool decisive_;
};

class elvis_node final : public node {
public:
    using node::node;

    value evaluate(evaluation& run) const override {
        const value preferred = run.evaluate(child(0));
        return run.java.is_missing({preferred}).as<bool>() ? run.evaluate(child(1)) : preferred;
    }
    bool can_compile() const override { return true; }

    operand emit(compiler& out) const override {
        operand preferred = out.compile(child(0));
        if (preferred.is_primitive()) return preferred;
        out.push(out.call(out.java.is_missing, {preferred}));
        preferred.can_be_null = !preferred.type;
        return out.either(opcode::ifne, [&] { return preferred; }, [&] { return out.compile(child(1)); });
    }
};

}  // namespace

node_ptr make_choice(node_ptr condition, node_ptr if_true, node_ptr if_false) {
    return std::make_unique<choice_node>(list_of(std::move(condition), std::move(if_true), std::move(if_false)));
}

node_ptr make_and(node_ptr left, node_ptr right) {
    return std::make_unique<logic_node>(false, list_of(std::move(left), std::move(right)));
}

node_ptr make_or(node_ptr left, node_ptr right) {
    return std::make_unique<logic_node>(true, list_of(std::move(left), std::move(right)));
}

node_ptr make_elvis(node_ptr preferred, node_ptr otherwise) {
    return std::make_unique<elvis_node>(list_of(std::move(preferred), std::move(otherwise)));
}

}  // namespace expr
