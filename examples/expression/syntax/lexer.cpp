#include <algorithm>

#include <expression/errors.hpp>
#include <expression/options.hpp>
#include <expression/syntax/lexer.hpp>
#include <vmkit/support/formatted.hpp>

namespace expr {

namespace {

// A symbol stands before any other that it starts with.
constexpr std::string_view symbols[] = {"?[", "^[", "$[", "![", "?.", "?:", "==", "!=", "<=", ">=", "&&", "||", "++",
                                        "--", "+",  "-",  "*",  "/",  "%",  "^",  "!",  "<",  ">",  "?",  ":",  ".",
                                        ",",  "(",  ")",  "[",  "]",  "{",  "}",  "#",  "=",  "@",  "&"};

char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_hex_digit(char c) { return is_digit(c) || (lower_case(c) >= 'a' && lower_case(c) <= 'f'); }
bool is_name_part(char c) {
    const bool is_beyond_ascii = static_cast<unsigned char>(c) >= 0x80;
    return is_digit(c) || (lower_case(c) >= 'a' && lower_case(c) <= 'z') || c == '_' || c == '$' || is_beyond_ascii;
}
bool starts_character(char c) { return (c & 0xC0) != 0x80; }

}  // namespace

bool token::is(std::string_view spelling) const {
    return (kind == sort::symbol || kind == sort::name) && std::ranges::equal(text, spelling, {}, lower_case);
}

std::string token::unquoted() const {
    std::string content;
    for (std::size_t i = 1; i + 1 < text.size(); i += text[i] == text.front() ? 2 : 1) content += text[i];
    return content;
}

lexer::lexer(std::string_view source) : source_{source} {
    if (source.size() > max_source_bytes) {
        fail(vmkit::formatted("the expression is longer than {} bytes", max_source_bytes), max_source_bytes);
    }
}

void lexer::fail(const std::string& problem, std::size_t offset) const {
    const auto position = std::ranges::count_if(source_.substr(0, offset), starts_character);
    throw syntax_error{problem, static_cast<std::size_t>(position)};
}

std::size_t lexer::skip(std::size_t offset, bool (*belongs)(char)) const {
    while (belongs(at(offset))) ++offset;
    return offset;
}

token lexer::between(token::sort kind, std::size_t start, std::size_t end) const {
    return {kind, source_.substr(start, end - start), start};
}

token lexer::token_at(std::size_t offset) const {
    const std::size_t start = skip(offset, is_space);
    if (start == source_.size()) return between(token::sort::end, start, start);
    for (const std::string_view symbol : symbols) {
        if (source_.substr(start).starts_with(symbol))
            return between(token::sort::symbol, start, start + symbol.size());
    }
    if (at(start) == '\'' || at(start) == '"') return string_at(start);
    if (is_digit(at(start))) return number_at(start);
    if (is_name_part(at(start))) return between(token::sort::name, start, skip(start, is_name_part));
    fail(at(start) > ' ' ? vmkit::formatted("unexpected '{}'", at(start)) : "unexpected control character", start);
}

token lexer::string_at(std::size_t start) const {
    const char quote = at(start);
    std::size_t end = start;
    do {
        end = source_.find(quote, end + 1);
        if (end == std::string_view::npos) fail("the string is not closed", start);
    } while (at(++end) == quote);
    return between(token::sort::string, start, end);
}

token lexer::number_at(std::size_t start) const {
    const bool is_hex = at(start) == '0' && lower_case(at(start + 1)) == 'x';
    const std::size_t whole_end = is_hex ? skip(start + 2, is_hex_digit) : skip(start, is_digit);
    std::size_t end = whole_end;
    if (!is_hex) {
        if (at(end) == '.' && is_digit(at(end + 1))) end = skip(end + 1, is_digit);
        if (lower_case(at(end)) == 'e') end = skip(end + (at(end + 1) == '+' || at(end + 1) == '-' ? 2 : 1), is_digit);
        if (lower_case(at(end)) == 'f' || lower_case(at(end)) == 'd') ++end;
    }
    if (end != whole_end) return between(token::sort::real_number, start, end);
    return between(token::sort::whole_number, start, lower_case(at(end)) == 'l' ? end + 1 : end);
}

}  // namespace expr
