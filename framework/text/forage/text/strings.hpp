#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace forage::text {

// Blanks, digits, letters and case are those of ASCII.

constexpr bool is_blank(char character) { return character == ' ' || (character >= '\t' && character <= '\r'); }

constexpr bool is_digit(char character) { return character >= '0' && character <= '9'; }

constexpr bool is_letter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

constexpr std::string_view trim_start(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    return text;
}

constexpr std::string_view trim_end(std::string_view text) {
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

constexpr std::string_view trim(std::string_view text) { return trim_start(trim_end(text)); }

/// Removes the first blank-separated word from `text` and returns it. It is empty when none is left.
constexpr std::string_view take_word(std::string_view& text) {
    text = trim_start(text);
    std::size_t length = 0;
    while (length < text.size() && !is_blank(text[length])) {
        ++length;
    }
    const std::string_view word = text.substr(0, length);
    text.remove_prefix(length);
    return word;
}

/// Removes and returns what comes before the first `end`, or else all. The `end` is removed too.
constexpr std::string_view take_until(char end, std::string_view& text) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(taken.size() + (taken.size() < text.size() ? 1 : 0));
    return taken;
}

constexpr char to_lower(char character) {
    return character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
}

[[nodiscard]] std::string to_lower(std::string_view text);

[[nodiscard]] bool equal_ignoring_case(std::string_view left, std::string_view right);

/// Removes the first character of UTF-8 text and returns its code point. Where the text is malformed, it removes one
/// byte and returns nothing. Empty text also gives nothing.
std::optional<char32_t> take_code_point(std::string_view& text);

void append_code_point(std::string& text, char32_t code_point);

[[nodiscard]] bool is_ascii(std::string_view text);

/// Returns the offset of the first byte that is not well-formed UTF-8, or npos.
[[nodiscard]] std::size_t find_malformed(std::string_view text);

/// Returns a name in Unicode's NFC, in which all ways to write an accented letter are one. Text that is not UTF-8, or
/// has over 1,000 accents in a row, comes back as it is.
[[nodiscard]] std::string nfc(std::string_view name);

/// Returns the bytes of the first UTF-8 character: one byte where the text is not UTF-8, none where it is empty.
[[nodiscard]] std::string_view first_character(std::string_view text);

/// Returns the number of code points in UTF-8 text.
[[nodiscard]] std::size_t count_characters(std::string_view text);

/// Returns a user's text as a terminal can safely show it. Control characters, except the ASCII ones in `kept`, and
/// bytes that are not UTF-8 are spelt out, as in `\x1b`. So is what ends a line or reorders it in Unicode: `\u202e`.
[[nodiscard]] std::string printable(std::string_view text, std::string_view kept = {});

/// Returns the name that `typed` most likely means, by edit distance or as its beginning, or nothing when none is
/// close.
[[nodiscard]] std::optional<std::string> nearest_match(std::string_view typed, std::span<const std::string> names);

} // namespace forage::text
