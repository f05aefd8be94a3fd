#include <forage/text/error.hpp>
#include <forage/text/nested_lists.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace forage::text {
namespace {

using Kind = ListItem::Kind;

constexpr bool is_name_character(char character) {
    return is_letter(character) || is_digit(character) || character == '_' || character == '.';
}

constexpr bool is_surrogate(char32_t unit) { return unit >= 0xd800 && unit < 0xe000; }

std::size_t skip_space(std::string_view text, std::size_t at) {
    while (at < text.size() && (is_blank(text[at]) || text[at] == '#')) {
        at = text[at] == '#' ? std::min(text.find('\n', at), text.size()) : at + 1;
    }
    return at;
}

/// Finds where the outermost bracket should stand: after comments and `name =`.
std::size_t list_start(std::string_view text) {
    const std::size_t start = skip_space(text, 0);
    std::size_t at = start;
    while (at < text.size() && (is_name_character(text[at]) || text[at] == ' ' || text[at] == '\t')) {
        ++at;
    }
    return at > start && at < text.size() && text[at] == '=' ? skip_space(text, at + 1) : start;
}

struct ListParser {
    std::string_view text;
    std::string_view source;
    std::size_t first_line;
    const std::function<void(const ListItem&)>* on_item;
    std::size_t at = list_start(text);
    std::size_t depth = 0;
    std::string value{};

    void parse() {
        if (peek() != '[' && peek() != '(') {
            fail(at, "expected a list, starting with '[' or '('");
        }
        read_list();
        at = skip_space(text, at);
        at = skip_space(text, at + (peek() == ';' ? 1 : 0));
        if (at != text.size()) {
            fail(at, fmt::format("unexpected {} after the end of the list", found()));
        }
    }

    [[nodiscard]] char peek() const { return at < text.size() ? text[at] : '\0'; }
    [[nodiscard]] std::string found() const { return excerpt(first_character(text.substr(at))); }

    [[noreturn]] void fail(std::size_t offset, std::string_view cause) const {
        throw error_at(source, text, offset, cause, first_line);
    }

    [[nodiscard]] ListItem item_from(std::size_t start, Kind kind) const {
        const std::string_view spelling{&text[start], at - start};
        return {.kind = kind, .text = spelling, .spelling = spelling, .depth = depth, .offset = start};
    }

    void report(const ListItem& item) const {
        try {
            (*on_item)(item);
        } catch (const InputError& error) {
            if (error.line() == 0 && error.source().empty()) {
                fail(item.offset, error.cause());
            }
            throw;
        }
    }

    void read_list() {
        if (depth == max_list_depth) {
            fail(at, fmt::format("lists nest deeper than the limit of {}", max_list_depth));
        }
        const std::size_t start = at++;
        report(item_from(start, Kind::open));
        ++depth;
        at = skip_space(text, at);
        for (bool after_value = false; peek() != ']' && peek() != ')'; after_value = !after_value) {
            if (at == text.size()) {
                fail(start, "this bracket is never closed");
            } else if (after_value && peek() != ',') {
                fail(at, fmt::format("expected a comma or a closing bracket, found {}", found()));
            } else if (after_value) {
                ++at;
            } else if (peek() == '[' || peek() == '(') {
                read_list();
            } else {
                report(peek() == '"' || peek() == '\'' ? read_string() : read_bare_value());
            }
            at = skip_space(text, at);
        }
        if (text[start] != (peek() == ']' ? '[' : '(')) {
            fail(at, fmt::format("'{}' cannot close '{}'", peek(), text[start]));
        }
        --depth;
        report(item_from(at++, Kind::close));
    }

    ListItem read_bare_value() {
        const std::size_t start = at;
        bool only_digits = true;
        for (; is_name_character(peek()) || peek() == '-' || peek() == '+'; ++at) {
            only_digits = only_digits && is_digit(peek());
        }
        if (at == start) {
            fail(at, fmt::format("expected a value, found {}", found()));
        }
        ListItem item = item_from(start, Kind::number);
        if (!only_digits && !parse_real(item.text)) {
            static constexpr std::array<std::string_view, 6> constants{"true", "false", "null",
                                                                       "True", "False", "None"};
            if (std::ranges::find(constants, item.text) == constants.end()) {
                fail(start, fmt::format("{} is not a number; text needs quotes", excerpt(item.text)));
            }
            item.kind = Kind::constant;
        }
        return item;
    }

    ListItem read_string() {
        const std::size_t start = at;
        const char quote = text[at++];
        value.clear();
        while (peek() != quote) {
            if (at == text.size() || peek() == '\n') {
                fail(start, "this quote is never closed");
            }
            const char character = text[at++];
            if (character == '\\') {
                read_escape();
            } else {
                value += character;
            }
        }
        ++at;
        ListItem item = item_from(start, Kind::string);
        item.text = value;
        return item;
    }

    void read_escape() {
        constexpr std::string_view letters = "\"'\\/abfnrtv";
        constexpr std::string_view meanings = "\"'\\/\a\b\f\n\r\t\v";
        const std::size_t start = at - 1;
        if (const std::size_t index = letters.find(peek()); index != std::string_view::npos) {
            value += meanings[index];
            ++at;
            return;
        }
        char32_t code_point = read_code(start);
        // JSON writes a character past U+FFFF as the two escapes of a surrogate pair.
        if (is_surrogate(code_point) && text.substr(at).starts_with("\\u")) {
            const char32_t low = read_code(at++);
            if (code_point < 0xdc00 && low >= 0xdc00 && is_surrogate(low)) {
                code_point = 0x10000 + ((code_point - 0xd800) << 10U) + (low - 0xdc00);
            }
        }
        if (is_surrogate(code_point) || code_point > 0x10ffff) {
            fail(start, "this escape is not a Unicode character");
        }
        append_code_point(value, code_point);
    }

    /// Reads `x41`, `u0041` or `U00000041`.
    char32_t read_code(std::size_t backslash) {
        const std::size_t form = std::string_view{"xuU"}.find(peek());
        if (form == std::string_view::npos) {
            fail(backslash, "unknown escape; write a backslash as \\\\");
        }
        const std::size_t length = std::size_t{2} << form;
        const std::string_view digits = text.substr(at + 1, length);
        const char* const end = digits.data() + digits.size();
        std::uint32_t code = 0;
        if (digits.size() != length || std::from_chars(digits.data(), end, code, 16).ptr != end) {
            fail(backslash, fmt::format("this escape needs {} hexadecimal digits", length));
        }
        at += length + 1;
        return code;
    }
};

} // namespace

bool looks_like_nested_lists(std::string_view text) {
    text.remove_prefix(list_start(text));
    return text.starts_with('[') || text.starts_with('(');
}

void read_nested_lists(std::string_view text, std::string_view source,
                       const std::function<void(const ListItem&)>& on_item, std::size_t first_line) {
    ListParser{text, source, first_line, &on_item}.parse();
}

} // namespace forage::text
