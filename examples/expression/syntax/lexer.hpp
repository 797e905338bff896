#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace expr {

struct token {
    enum class sort { end, symbol, name, string, whole_number, real_number };

    sort kind = sort::end;
    /// As it stands in the source, with any quotes, prefix and suffix.
    std::string_view text;
    /// In bytes.
    std::size_t offset = 0;

    /// Whether it is this symbol, or this lower-case word in any case.
    bool is(std::string_view spelling) const;
    /// What a string stands for.
    std::string unquoted() const;
};

/// Hands out one token at a time, so that a template's text between expressions is never taken for tokens.
class lexer {
public:
    /// Refuses a source that is too long.
    explicit lexer(std::string_view source);

    std::string_view source() const { return source_; }
    /// The first token at or after a byte offset.
    token token_at(std::size_t offset) const;
    [[noreturn]] void fail(const std::string& problem, std::size_t offset) const;

private:
    char at(std::size_t offset) const { return offset < source_.size() ? source_[offset] : '\0'; }
    std::size_t skip(std::size_t offset, bool (*belongs)(char)) const;
    token between(token::sort kind, std::size_t start, std::size_t end) const;
    token string_at(std::size_t start) const;
    token number_at(std::size_t start) const;

    std::string_view source_;
};

}  // namespace expr
