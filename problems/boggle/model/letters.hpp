// What counts as a letter, and which letters match. All text is UTF-8.
#pragma once

#include <forage/text/strings.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace forage::boggle::detail {

constexpr bool is_ascii_lower(char byte) { return byte >= 'a' && byte <= 'z'; }
constexpr bool is_ascii_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }

/// `letters` must not be empty.
inline char32_t take_character(std::string_view& letters) {
    const auto byte = static_cast<unsigned char>(letters.front());
    if (byte < 0x80) {
        letters.remove_prefix(1);
        return byte;
    }
    std::string_view rest = letters; // A copy lets the caller's view stay in registers.
    const char32_t code = text::take_code_point(rest).value_or(U'\uFFFD');
    letters = rest;
    return code;
}

/// The bytes in the letter that `text` starts with, its combining marks included; 0 if it starts with no letter.
std::size_t letter_size(std::string_view text);

/// The number of letters in `text`; 0 if it holds anything else.
std::size_t count_letters(std::string_view text);

bool is_capitalised(std::string_view word);

/// A word as it is printed: in lower case, with accents composed.
std::string lower_case(std::string_view word);

/// A word from lower_case() as it is matched: with one sigma and, unless accents are kept, with one i and no accents on
/// Latin and Greek letters.
std::string matching_form(std::string_view word, bool keep_accents);

} // namespace forage::boggle::detail
