#include <forage/boggle/model/letters.hpp>

#include <utf8proc.h>

#include <array>

namespace forage::boggle::detail {
namespace {

constexpr char32_t dotless_i = 0x131;
constexpr std::string_view dot_above = "\u0307";
constexpr char32_t capital_sigma = 0x3A3;
constexpr char32_t final_sigma = 0x3C2;
constexpr char32_t small_sigma = 0x3C3;

utf8proc_category_t category_of(char32_t code) { return utf8proc_category(static_cast<utf8proc_int32_t>(code)); }

bool is_letter(char32_t code) {
    const auto category = category_of(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

bool is_mark(char32_t code) {
    const auto category = category_of(code);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

bool is_latin_or_greek(char32_t code) {
    return code < 0x2B0 || (code >= 0x370 && code < 0x400) || (code >= 0x1E00 && code < 0x2000);
}

char32_t without_accents(char32_t code) {
    if (code == dotless_i) {
        return 'i'; // The two share the capital I.
    }
    std::array<utf8proc_int32_t, 8> parts{};
    int boundary = 0;
    utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(), parts.size(), UTF8PROC_DECOMPOSE,
                            &boundary);
    return static_cast<char32_t>(parts[0]);
}

} // namespace

std::size_t letter_size(std::string_view text) {
    std::string_view rest = text;
    if (rest.empty() || !is_letter(take_character(rest))) {
        return 0;
    }
    for (std::string_view next = rest; !next.empty() && is_mark(take_character(next));) {
        rest = next;
    }
    return text.size() - rest.size();
}

std::size_t count_letters(std::string_view text) {
    std::size_t count = 0;
    while (!text.empty()) {
        const char32_t code = take_character(text);
        if (is_letter(code)) {
            ++count;
        } else if (count == 0 || !is_mark(code)) {
            return 0;
        }
    }
    return count;
}

bool is_capitalised(std::string_view word) {
    const auto category = category_of(take_character(word));
    return category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LT;
}

std::string lower_case(std::string_view word) {
    std::string lower;
    while (!word.empty()) {
        const char32_t code = take_character(word);
        if (code == 'I' && word.starts_with(dot_above)) {
            word.remove_prefix(dot_above.size()); // This is the Turkish capital of a plain i.
        }
        if (code == capital_sigma && word.empty() && !lower.empty()) {
            text::append_code_point(lower, final_sigma);
        } else {
            text::append_code_point(lower,
                                    static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(code))));
        }
    }
    return text::nfc(lower);
}

std::string matching_form(std::string_view word, bool keep_accents) {
    std::string form;
    bool drop_marks = false;
    while (!word.empty()) {
        const char32_t code = take_character(word);
        if (!is_mark(code)) {
            drop_marks = !keep_accents && is_latin_or_greek(code);
            const char32_t letter = drop_marks ? without_accents(code) : code;
            text::append_code_point(form, letter == final_sigma ? small_sigma : letter);
        } else if (!drop_marks) {
            text::append_code_point(form, code);
        }
    }
    return form;
}

} // namespace forage::boggle::detail
