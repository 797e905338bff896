// The nodes whose meaning is a link.

#include <algorithm>
#include <functional>
#include <utility>

#include <expression/compiler.hpp>
#include <expression/evaluation.hpp>
#include <expression/nodes/linked_node.hpp>

namespace expr {

namespace {

class operation_node : public linked_node {
public:
    using rule = std::function<link(const library&, shapes)>;

    operation_node(node_list operands, rule meaning, navigation how = navigation::plain)
        : linked_node{std::move(operands), how}, meaning_{std::move(meaning)} {}

private:
    link link_for(const library& java, shapes operands) const final { return meaning_(java, operands); }

    rule meaning_;
};

node_ptr operation(node_list operands, operation_node::rule meaning, navigation how = navigation::plain) {
    return std::make_unique<operation_node>(std::move(operands), std::move(meaning), how);
}

class type_node final : public operation_node {
public:
    using operation_node::operation_node;

    bool names_a_type() const override { return true; }
};

class index_node final : public linked_node {
public:
    using linked_node::linked_node;

    value evaluate(evaluation& run) const override {
        const value target = run.evaluate(child(0));
        const bool takes_name = has_bare_name() && shape::of(run.java, target).is(run.java.map_type);
        const value operands[] = {target, run.evaluate(child(takes_name ? 2 : 1))};
        return apply(run.java, operands);
    }

    operand emit(compiler& out) const override {
        if (!has_bare_name()) return linked_node::emit(out);

        // The target decides whether the index runs at all, so its guard comes before that.
        operand target = out.compile(child(0));
        const shape expected = out.expected_shape(child(0), target);
        const bool takes_name = expected.is(out.java.map_type);
        const auto sequence =
            expected.is(out.java.collection_type) ? demand::instance(out.java.collection_type) : demand{};
        target = out.expect(child(0), target, expected, takes_name ? demand::instance(out.java.map_type) : sequence);
        const node* const sources[] = {&child(0), &child(takes_name ? 2 : 1)};
        return emit_applied(out, sources, {target, out.compile(*sources[1])});
    }

private:
    bool has_bare_name() const { return children().size() == 3; }

    link link_for(const library& java, shapes operands) const override {
        return link_index(java, operands, child(1).constant());
    }
};

type_ref find_type(const library& java, std::string_view name) {
    return java.helper("Linkage", "findType")({java.string(name)}).represented_type();
}

}  // namespace

node_ptr make_unary(unary operation_kind, node_ptr given) {
    return operation(list_of(std::move(given)), [operation_kind](const library& java, shapes operands) {
        return link_unary(java, operation_kind, operands[0]);
    });
}

node_ptr make_binary(binary operation_kind, node_ptr left, node_ptr right) {
    const bool right_is_literal = right->constant() != nullptr;
    return operation(list_of(std::move(left), std::move(right)), [=](const library& java, shapes sides) {
        return link_binary(java, operation_kind, sides, right_is_literal);
    });
}

node_ptr make_property(node_ptr target, std::string name, navigation how) {
    const auto meaning = [name = std::move(name)](const library& java, shapes operands) {
        return link_property(java, name, operands[0]);
    };
    return operation(list_of(std::move(target)), meaning, how);
}

node_ptr make_call(std::string name, node_list target_and_arguments, navigation how) {
    const auto meaning = [name = std::move(name)](const library& java, shapes operands) {
        return link_call(java, name, operands);
    };
    return operation(std::move(target_and_arguments), meaning, how);
}

node_ptr make_index(node_list parts) { return std::make_unique<index_node>(std::move(parts)); }

node_ptr make_list(const library& java, node_list elements) {
    if (std::ranges::all_of(elements, [](const node_ptr& each) { return each->constant() != nullptr; })) {
        std::vector<value> known;
        for (const node_ptr& each : elements) known.push_back(*each->constant());
        return make_literal(java.helper("Elements", "constantList")({value::array_of(java.object_type, known)}));
    }
    return operation(std::move(elements), [](const library& runtime, shapes operands) {
        const formula_ptr array = formulas::new_array(runtime.object_type, formulas::inputs(0, operands.size()));
        return link{formulas::call(runtime.helper("Elements", "list"), {array}),
                    std::vector(operands.size(), demand::anything())};
    });
}

node_ptr make_type_reference(std::string name) {
    return std::make_unique<type_node>(node_list{}, [name = std::move(name)](const library& java, shapes) {
        return link{formulas::constant(find_type(java, name).as_class().mirror())};
    });
}

node_ptr make_construction(std::string type_name, node_list arguments) {
    return operation(std::move(arguments), [name = std::move(type_name)](const library& java, shapes operands) {
        return link_construction(java, find_type(java, name), operands);
    });
}

node_ptr make_template(std::span<node_ptr> parts) {
    if (parts.size() == 1) {
        const value* const known = parts.front()->constant();
        if (known != nullptr && known->as_object().is<"java.lang.String">()) return std::move(parts.front());
        return operation(list_of(std::move(parts.front())), [](const library& java, shapes) {
            return link{formulas::template_text(java, formulas::input(0)), {demand::anything()}};
        });
    }
    // Halving keeps the tree shallow however many parts there are.
    node_ptr left = make_template(parts.first(parts.size() / 2));
    return make_binary(binary::add, std::move(left), make_template(parts.subspan(parts.size() / 2)));
}

}  // namespace expr
