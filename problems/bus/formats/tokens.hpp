#pragma once

#include <forage/text/error.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <vector>

namespace forage::bus::detail {

/// Reports what Python would raise, or a limit passed, at a byte of the expression.
class ExpressionError : public std::runtime_error {
public:
    ExpressionError(std::size_t offset, const std::string& cause) : std::runtime_error(cause), offset_(offset) {}

    [[nodiscard]] std::size_t offset() const { return offset_; }

private:
    std::size_t offset_;
};

struct Token {
    enum class Kind : std::uint8_t { number, name, symbol, end };

    Kind kind = Kind::end;
    std::string_view spelling{};
    std::size_t offset = 0;
    std::int64_t number = 0;
};

constexpr bool continues_name(char character) {
    return text::is_letter(character) || text::is_digit(character) || character == '_';
}

/// Reads an integer as Python spells it: decimal, `0x`, `0o` or `0b`, with single underscores between digits.
inline std::int64_t read_literal(const Token& token) {
    const auto refuse = [&](std::string_view why) {
        return ExpressionError(token.offset, fmt::format("{} {}", text::excerpt(token.spelling), why));
    };
    std::string digits = text::to_lower(token.spelling);
    const bool stray_underscore = digits.ends_with('_') || digits.find("__") != std::string::npos;
    const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0o") ? 8 : digits.starts_with("0b") ? 2 : 10;
    digits.erase(0, base == 10 ? 0 : 2);
    std::erase(digits, '_');
    std::int64_t number = 0;
    const char* const end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, number, base);
    if (stray_underscore || digits.empty() || stop != end) {
        throw refuse(digits.ends_with('t') ? "needs a * before the t" : "is not a whole number");
    }
    if (error != std::errc{}) {
        throw refuse("does not fit in 64 bits");
    }
    if (base == 10 && digits.starts_with('0') && number != 0) {
        throw refuse("has a leading zero");
    }
    return number;
}

inline std::string_view read_symbol(std::string_view rest, std::size_t offset) {
    if (rest.starts_with("<<") || rest.starts_with(">>")) {
        throw ExpressionError(offset, "a shift is not allowed; multiply or divide by a power of 2");
    }
    static constexpr std::array<std::string_view, 6> pairs{"**", "//", "<=", ">=", "==", "!="};
    for (const std::string_view pair : pairs) {
        if (rest.starts_with(pair)) {
            return pair;
        }
    }
    if (std::string_view{"+-*%<>()[],:"}.find(rest.front()) != std::string_view::npos) {
        return rest.substr(0, 1);
    }
    const std::string_view advice = rest.front() == '/'   ? "; divide whole numbers with '//'"
                                    : rest.front() == '^' ? "; write a power with '**'"
                                    : rest.front() == '=' ? "; compare with '=='"
                                                          : "";
    throw ExpressionError(offset,
                          fmt::format("{} is not allowed{}", text::excerpt(text::first_character(rest)), advice));
}

/// The last token is `end`.
inline std::vector<Token> tokenize(std::string_view written) {
    std::vector<Token> tokens;
    for (std::string_view rest = text::trim_start(written); !rest.empty();) {
        Token token{.kind = Token::Kind::symbol, .offset = written.size() - rest.size()};
        const bool is_number = text::is_digit(rest.front());
        std::size_t length = 0;
        while (length < rest.size() && (continues_name(rest[length]) || (is_number && rest[length] == '.'))) {
            ++length;
        }
        token.spelling = length == 0 ? read_symbol(rest, token.offset) : rest.substr(0, length);
        if (is_number) {
            token.kind = Token::Kind::number;
            token.number = read_literal(token);
        } else if (length != 0) {
            token.kind = Token::Kind::name;
        }
        tokens.push_back(token);
        rest = text::trim_start(rest.substr(token.spelling.size()));
    }
    tokens.push_back({.offset = written.size()});
    return tokens;
}

} // namespace forage::bus::detail
