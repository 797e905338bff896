#pragma once

#include <functional>
#include <map>
#include <string>

#include <expression/node.hpp>

namespace expr {

class lexer;
struct phrase;

/// Makes the node for `#name(arguments...)`. If it throws std::invalid_argument, that becomes a syntax error.
using node_factory = std::function<node_ptr(node_list arguments)>;
using function_table = std::map<std::string, node_factory, std::less<>>;

/// Throws `syntax_error`, with its place in `source`, for a function that is unknown or misused.
node_ptr build_tree(const phrase& parsed, const lexer& source, const library& java, const function_table& functions);

}  // namespace expr
