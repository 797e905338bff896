#pragma once

#include <span>
#include <string_view>

#include <expression/linking/formula.hpp>
#include <expression/node.hpp>
#include <expression/syntax/operators.hpp>

// The rules of the language: what each operation means for operands of given shapes.
// Where it means nothing, these throw `evaluation_error`.
namespace expr {

using shapes = std::span<const shape>;

// operators.cpp

link link_unary(const library& java, unary operation, const shape& given);
/// `right_is_literal` lets a concatenation take anything on its left.
link link_binary(const library& java, binary operation, shapes sides, bool right_is_literal);

// members.cpp. The receiver is the first operand.

link link_property(const library& java, std::string_view name, const shape& receiver);
link link_call(const library& java, std::string_view name, shapes operands);
link link_construction(const library& java, const type_ref& type, shapes arguments);
/// `literal_key` is null unless the index is a literal.
link link_index(const library& java, shapes target_and_key, const value* literal_key);

// overloads.cpp

/// The operand as the type wanted, or null if nothing of its shape converts to that.
formula_ptr convert(const library& java, std::size_t index, const shape& given, const type_ref& wanted);
/// `what` names the candidates in an error.
member_ref choose_overload(const library& java, std::vector<member_ref> candidates, shapes arguments,
                           std::string_view what);
/// What to pass to the chosen one. The first argument is the operand `first_index`.
formula_list pass_arguments(const library& java, const member_ref& chosen, shapes arguments, std::size_t first_index);

[[noreturn]] inline void fail_to_link(const std::string& problem) { throw evaluation_error{failure::invalid, problem}; }

}  // namespace expr
