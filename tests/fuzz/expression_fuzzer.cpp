// Any text gives either a phrase within the limits and permissions, or a syntax error with a place in that text.

#include <algorithm>
#include <optional>
#include <string>
#include <variant>

#include <expression/errors.hpp>
#include <expression/syntax/parser.hpp>

#include "fuzz_target.hpp"

namespace {

std::optional<expr::phrase> attempt(auto parse, std::string_view text, const expr::permissions& allowed) {
    try {
        return parse(expr::lexer{text}, allowed);
    } catch (const expr::syntax_error& refusal) {
        require(refusal.position() <= text.size());
        return std::nullopt;
    }
}

bool needs_permission(const expr::phrase& parsed) {
    return std::holds_alternative<expr::form::type_reference>(parsed.what) ||
           std::holds_alternative<expr::form::construction>(parsed.what) ||
           std::ranges::any_of(parsed.parts, needs_permission);
}

bool have_same_forms(const expr::phrase& one, const expr::phrase& other) {
    return one.what.index() == other.what.index() && std::ranges::equal(one.parts, other.parts, have_same_forms);
}

std::optional<expr::phrase> check(auto parse, std::string_view text, unsigned greatest_height) {
    std::optional<expr::phrase> parsed = attempt(parse, text, expr::permissions::everything());
    require(!parsed || parsed->height <= greatest_height);
    require(attempt(parse, text, {}).has_value() == (parsed && !needs_permission(*parsed)));
    return parsed;
}

}  // namespace

void fuzz(std::string_view input) {
    check(expr::parse_template, input, expr::max_depth + 1);
    const std::optional<expr::phrase> alone = check(expr::parse_expression, input, expr::max_depth);

    const std::string wrapped = std::string{"#{"}.append(input).append("}");
    if (!alone || wrapped.size() > expr::max_source_bytes) return;
    const std::optional<expr::phrase> in_template = check(expr::parse_template, wrapped, expr::max_depth);
    require(in_template && have_same_forms(*alone, *in_template));
}
