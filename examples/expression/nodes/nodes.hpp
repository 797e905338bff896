#pragma once

#include <span>
#include <string>

#include <expression/linking/linker.hpp>
#include <expression/node.hpp>

// The language's own nodes. The compiler knows them no better than a host's.
namespace expr {

// leaves.cpp

node_ptr make_literal(value known);
node_ptr make_root();
node_ptr make_element();
node_ptr make_variable(const library& java, std::string_view name);

// branches.cpp

node_ptr make_choice(node_ptr condition, node_ptr if_true, node_ptr if_false);
node_ptr make_and(node_ptr left, node_ptr right);
node_ptr make_or(node_ptr left, node_ptr right);
node_ptr make_elvis(node_ptr preferred, node_ptr otherwise);

// operations.cpp

node_ptr make_unary(unary operation, node_ptr given);
node_ptr make_binary(binary operation, node_ptr left, node_ptr right);
node_ptr make_property(node_ptr target, std::string name, navigation how);
node_ptr make_call(std::string name, node_list target_and_arguments, navigation how);
/// In `map[name]` the key is the name itself. So a bare name follows the target and the key again, as a literal.
node_ptr make_index(node_list parts);
node_ptr make_list(const library& java, node_list elements);
node_ptr make_type_reference(std::string name);
node_ptr make_construction(std::string type_name, node_list arguments);
/// Takes the parts out of the span.
node_ptr make_template(std::span<node_ptr> parts);

// scan.cpp

node_ptr make_scan(const library& java, scan kind, node_ptr source, node_ptr body, navigation how);

}  // namespace expr
