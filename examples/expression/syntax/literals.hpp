#pragma once

#include <optional>

#include <expression/syntax/lexer.hpp>
#include <expression/syntax/phrase.hpp>

namespace expr {

/// What a token stands for, if it is a literal. Throws `syntax_error` for a number that is malformed or out of range.
std::optional<form::literal> literal_of(const token& given, const lexer& source);

}  // namespace expr
