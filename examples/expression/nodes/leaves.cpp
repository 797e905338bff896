#include <utility>

#include <expression/compiler.hpp>
#include <expression/evaluation.hpp>
#include <expression/nodes/nodes.hpp>

namespace expr {

namespace {

class literal_node final : public node {
public:
    explicit literal_node(value known) : known_{std::move(known)} {}

    value evaluate(evaluation&) const override { return known_; }
    const value* constant() const override { return &known_; }

private:
    value known_;
};

class root_node final : public node {
public:
    value evaluate(evaluation& run) const override { return run.root; }
    bool can_compile() const override { return true; }
    operand emit(compiler& out) const override { return out.root(); }
};

class element_node final : public node {
public:
    value evaluate(evaluation& run) const override { return run.element; }
};

class variable_node final : public node {
public:
    variable_node(const library& java, std::string_view name)
        : look_up_{java.helper("Linkage", "variable")}, name_{java.string(name)} {}

    value evaluate(evaluation& run) const override { return look_up_({run.variables, name_}); }
    bool can_compile() const override { return true; }
    operand emit(compiler& out) const override { return out.call(look_up_, {out.variables(), out.constant(name_)}); }

private:
    member_ref look_up_;
    value name_;
};

}  // namespace

node_ptr make_literal(value known) { return std::make_unique<literal_node>(std::move(known)); }

node_ptr make_root() { return std::make_unique<root_node>(); }

node_ptr make_element() { return std::make_unique<element_node>(); }

node_ptr make_variable(const library& java, std::string_view name) {
    return std::make_unique<variable_node>(java, name);
}

}  // namespace expr
