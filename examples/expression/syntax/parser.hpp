#pragma once

#include <expression/options.hpp>
#include <expression/syntax/lexer.hpp>
#include <expression/syntax/phrase.hpp>

namespace expr {

/// These throw `syntax_error`.
phrase parse_expression(const lexer& source, const permissions& allowed);
phrase parse_template(const lexer& source, const permissions& allowed);

}  // namespace expr
