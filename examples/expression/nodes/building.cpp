#include <stdexcept>
#include <utility>
#include <variant>

#include <expression/nodes/building.hpp>
#include <expression/nodes/nodes.hpp>
#include <expression/syntax/lexer.hpp>
#include <expression/syntax/phrase.hpp>

namespace expr {

namespace {

/// Makes the node for one phrase, from those of its parts.
struct node_maker {
    node_ptr operator()(const form::literal& given) {
        return make_literal(std::visit([&](const auto& known) { return value_of(known); }, given.known));
    }
    node_ptr operator()(form::root) { return make_root(); }
    node_ptr operator()(form::element) { return make_element(); }
    node_ptr operator()(const form::variable& given) { return make_variable(java, given.name); }
    node_ptr operator()(unary operation) { return make_unary(operation, part(0)); }
    node_ptr operator()(binary operation) { return make_binary(operation, part(0), part(1)); }
    node_ptr operator()(form::choice) { return make_choice(part(0), part(1), part(2)); }
    node_ptr operator()(form::conjunction) { return make_and(part(0), part(1)); }
    node_ptr operator()(form::disjunction) { return make_or(part(0), part(1)); }
    node_ptr operator()(form::elvis) { return make_elvis(part(0), part(1)); }
    node_ptr operator()(const form::property& given) { return make_property(part(0), given.name, given.how); }
    node_ptr operator()(const form::call& given) { return make_call(given.name, std::move(parts), given.how); }
    node_ptr operator()(form::index) { return make_index(std::move(parts)); }
    node_ptr operator()(form::scanning given) { return make_scan(java, given.kind, part(0), part(1), given.how); }
    node_ptr operator()(form::list) { return make_list(java, std::move(parts)); }
    node_ptr operator()(const form::type_reference& given) { return make_type_reference(given.name); }
    node_ptr operator()(const form::construction& given) {
        return make_construction(given.type_name, std::move(parts));
    }
    node_ptr operator()(form::text) { return make_template(parts); }

    node_ptr operator()(const form::function& given) {
        const auto found = functions.find(given.name);
        if (found == functions.end()) source.fail("the host has defined no function #" + given.name, given.offset);
        try {
            return found->second(std::move(parts));
        } catch (const std::invalid_argument& misuse) {
            source.fail(misuse.what(), given.offset);
        }
    }

    node_ptr part(std::size_t index) { return std::move(parts[index]); }

    value value_of(const std::string& text) const { return java.string(text); }
    static value value_of(std::nullptr_t) { return {}; }
    static value value_of(auto primitive) { return primitive; }

    const lexer& source;
    const library& java;
    const function_table& functions;
    node_list parts;
};

}  // namespace

node_ptr build_tree(const phrase& parsed, const lexer& source, const library& java, const function_table& functions) {
    node_list parts;
    for (const phrase& each : parsed.parts) parts.push_back(build_tree(each, source, java, functions));
    return std::visit(node_maker{source, java, functions, std::move(parts)}, parsed.what);
}

}  // namespace expr
