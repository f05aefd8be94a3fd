#include <forage/text/error.hpp>
#include <forage/text/nested_lists.hpp>
#include <forage/text/numbers.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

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

class ListParser {
public:
    ListParser(std::string_view text, std::string_view source, std::size_t first_line)
        : text_(text), source_(source), first_line_(first_line), at_(list_start(text)) {}

    void parse(const std::function<void(const ListItem&)>& on_item) {
        if (peek() != '[' && peek() != '(') {
            fail(at_, "expected a list, starting with '[' or '('");
        }
        bool after_value = false;
        while (true) {
            const ListItem item = next_item(after_value);
            on_item(item);
            at_ = skip_space(text_, at_);
            if (open_.empty()) {
                break;
            }
            after_value = item.kind != Kind::open;
            if (after_value && peek() == ',') {
                at_ = skip_space(text_, at_ + 1);
                after_value = false;
            }
        }
        at_ = skip_space(text_, at_ + (peek() == ';' ? 1 : 0));
        if (at_ != text_.size()) {
            fail(at_, fmt::format("unexpected {} after the end of the list", found()));
        }
    }

private:
    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    [[nodiscard]] std::string found() const { return excerpt(first_character(text_.substr(at_))); }

    [[noreturn]] void fail(std::size_t offset, std::string_view cause) const {
        throw error_at(source_, text_, offset, cause, first_line_);
    }

    [[nodiscard]] ListItem item_from(std::size_t start, Kind kind) const {
        const std::string_view spelling{&text_[start], at_ - start};
        return {.kind = kind, .text = spelling, .spelling = spelling, .depth = open_.size(), .offset = start};
    }

    ListItem next_item(bool after_value) {
        if (at_ == text_.size()) {
            fail(open_.back(), "this bracket is never closed");
        }
        const char next = text_[at_];
        if (next == ']' || next == ')') {
            if (text_[open_.back()] != (next == ']' ? '[' : '(')) {
                fail(at_, fmt::format("'{}' cannot close '{}'", next, text_[open_.back()]));
            }
            open_.pop_back();
            return item_from(at_++, Kind::close);
        }
        if (after_value) {
            fail(at_, fmt::format("expected a comma or a closing bracket, found {}", found()));
        }
        if (next == '[' || next == '(') {
            if (open_.size() == max_list_depth) {
                fail(at_, fmt::format("lists nest deeper than the limit of {}", max_list_depth));
            }
            const ListItem item = item_from(at_++, Kind::open);
            open_.push_back(item.offset);
            return item;
        }
        return next == '"' || next == '\'' ? read_string() : read_bare_value();
    }

    ListItem read_bare_value() {
        const std::size_t start = at_;
        bool only_digits = true;
        for (; is_name_character(peek()) || peek() == '-' || peek() == '+'; ++at_) {
            only_digits = only_digits && is_digit(peek());
        }
        if (at_ == start) {
            fail(at_, fmt::format("expected a value, found {}", found()));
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
        const std::size_t start = at_;
        const char quote = text_[at_++];
        value_.clear();
        while (peek() != quote) {
            if (at_ == text_.size() || peek() == '\n') {
                fail(start, "this quote is never closed");
            }
            const char character = text_[at_++];
            if (character == '\\') {
                read_escape();
            } else {
                value_ += character;
            }
        }
        ++at_;
        ListItem item = item_from(start, Kind::string);
        item.text = value_;
        return item;
    }

    void read_escape() {
        constexpr std::string_view letters = "\"'\\/abfnrtv";
        constexpr std::string_view meanings = "\"'\\/\a\b\f\n\r\t\v";
        const std::size_t start = at_ - 1;
        if (const std::size_t index = letters.find(peek()); index != std::string_view::npos) {
            value_ += meanings[index];
            ++at_;
            return;
        }
        char32_t code_point = read_code(start);
        // JSON writes a character past U+FFFF as the two escapes of a surrogate pair.
        if (is_surrogate(code_point) && text_.substr(at_).starts_with("\\u")) {
            const char32_t low = read_code(at_++);
            if (code_point < 0xdc00 && low >= 0xdc00 && is_surrogate(low)) {
                code_point = 0x10000 + ((code_point - 0xd800) << 10U) + (low - 0xdc00);
            }
        }
        if (is_surrogate(code_point) || code_point > 0x10ffff) {
            fail(start, "this escape is not a Unicode character");
        }
        append_code_point(value_, code_point);
    }

    /// Reads `x41`, `u0041` or `U00000041`.
    char32_t read_code(std::size_t backslash) {
        const std::size_t form = std::string_view{"xuU"}.find(peek());
        if (form == std::string_view::npos) {
            fail(backslash, "unknown escape; write a backslash as \\\\");
        }
        const std::size_t length = std::size_t{2} << form;
        const std::string_view digits = text_.substr(at_ + 1, length);
        const char* const end = digits.data() + digits.size();
        std::uint32_t code = 0;
        if (digits.size() != length || std::from_chars(digits.data(), end, code, 16).ptr != end) {
            fail(backslash, fmt::format("this escape needs {} hexadecimal digits", length));
        }
        at_ += length + 1;
        return code;
    }

    std::string_view text_;
    std::string_view source_;
    std::size_t first_line_;
    std::size_t at_;
    std::vector<std::size_t> open_; // These are the offsets of the open brackets.
    std::string value_;
};

} // namespace

bool looks_like_nested_lists(std::string_view text) {
    text.remove_prefix(list_start(text));
    return text.starts_with('[') || text.starts_with('(');
}

void read_nested_lists(std::string_view text, std::string_view source,
                       const std::function<void(const ListItem&)>& on_item, std::size_t first_line) {
    ListParser{text, source, first_line}.parse(on_item);
}

} // namespace forage::text
