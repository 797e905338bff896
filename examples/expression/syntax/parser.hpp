#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include <expression/node.hpp>

namespace expr {

/// Makes the node for `#name(arguments...)`. If it throws std::invalid_argument, that becomes a syntax error.
using node_factory = std::function<node_ptr(node_list arguments)>;
using function_table = std::map<std::string, node_factory, std::less<>>;

/// These throw `syntax_error`.
node_ptr parse_expression(std::string_view source, const library& java, const function_table& functions);
node_ptr parse_template(std::string_view source, const library& java, const function_table& functions);

}  // namespace expr
