#include <charconv>

#include <expression/syntax/literals.hpp>

namespace expr {

namespace {

struct numeral {
    bool has_suffix(std::string_view letters) const { return letters.find(given.text.back()) != letters.npos; }

    template <class Number>
    form::literal whole() const {
        const bool is_hex = given.text.starts_with("0x") || given.text.starts_with("0X");
        return read<Number>(given.text.substr(is_hex ? 2 : 0), has_suffix("lL"), is_hex ? 16 : 10);
    }

    template <class Number>
    form::literal real() const {
        return read<Number>(given.text, has_suffix("fFdD"), std::chars_format::general);
    }

    template <class Number>
    form::literal read(std::string_view digits, bool ends_in_suffix, auto format) const {
        const char* const end = digits.data() + digits.size() - (ends_in_suffix ? 1 : 0);
        Number parsed{};
        const auto [stop, problem] = std::from_chars(digits.data(), end, parsed, format);
        if (problem == std::errc::result_out_of_range)
            source.fail("the number is out of its type's range", given.offset);
        if (problem != std::errc{} || stop != end) source.fail("the number is malformed", given.offset);
        return {parsed};
    }

    const token& given;
    const lexer& source;
};

}  // namespace

std::optional<form::literal> literal_of(const token& given, const lexer& source) {
    const numeral number{given, source};
    switch (given.kind) {
    case token::sort::string: return form::literal{given.unquoted()};
    case token::sort::whole_number:
        return number.has_suffix("lL") ? number.whole<std::int64_t>() : number.whole<std::int32_t>();
    case token::sort::real_number: return number.has_suffix("fF") ? number.real<float>() : number.real<double>();
    default: break;
    }
    if (given.is("true") || given.is("false")) return form::literal{given.is("true")};
    if (given.is("null")) return form::literal{nullptr};
    return std::nullopt;
}

}  // namespace expr
