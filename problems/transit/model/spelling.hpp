#pragma once

// How names are compared with what people type.

#include <forage/text/strings.hpp>

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace forage::transit::detail {

enum class Accents : bool { drop, keep };

inline void append_folded(std::string& folded, utf8proc_int32_t code, Accents accents) {
    // Unicode does not take these letters apart.
    const std::u32string_view stroked = accents == Accents::drop ? U"øłđħı" : U"";
    constexpr std::string_view unstroked = "oldhi";
    // Other marks are vowels, or make another letter, as in Hindi and Japanese.
    const bool is_accent = accents == Accents::drop && code >= 0x300 && code <= 0x36F;
    if (const std::size_t place = stroked.find(static_cast<char32_t>(code)); place != std::u32string_view::npos) {
        folded += unstroked[place];
    } else if (code < 0x80 && text::is_blank(static_cast<char>(code))) {
        folded += folded.empty() || folded.back() == ' ' ? "" : " ";
    } else if (!is_accent) {
        std::array<utf8proc_uint8_t, 4> bytes{};
        folded.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
    }
}

inline std::vector<std::string> words_of_name(std::string name) {
    std::ranges::replace_if(
        name, [](char mark) { return std::string_view{"-/,.()&"}.find(mark) != std::string_view::npos; }, ' ');
    std::vector<std::string> words;
    for (std::string_view rest = name; !text::trim(rest).empty();) {
        words.emplace_back(text::take_word(rest));
    }
    return words;
}

/// Timetables shorten words, as in "Sq" and "Blvd", by leaving out letters after the first.
inline bool is_short_for(std::string_view shortened, std::string_view word) {
    std::size_t found = 0;
    for (const char letter : word) {
        found += found < shortened.size() && shortened[found] == letter ? 1 : 0;
    }
    return found == shortened.size() && found > 1 && shortened[0] == word[0];
}

/// Each typed word counts 3 for the same word, 2 for a shortened one and 1 for a mistyped one. All must count.
inline std::size_t likeness_of_name(const std::vector<std::string>& wanted, const std::vector<std::string>& words) {
    std::size_t likeness = 0;
    for (const std::string& typed : wanted) {
        if (std::ranges::count(words, typed) > 0) {
            likeness += 3;
        } else if (std::ranges::any_of(words, [&](const std::string& word) { return is_short_for(word, typed); })) {
            likeness += 2;
        } else if (typed.size() > 3 && text::nearest_match(typed, words)) {
            likeness += 1;
        } else {
            return 0;
        }
    }
    return likeness;
}

/// Returns a name without case, and with single blanks between its words.
[[nodiscard]] inline std::string fold_name(std::string_view name, Accents accents = Accents::drop) {
    // NOLINTNEXTLINE: they are flags
    constexpr auto options = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                                            UTF8PROC_LUMP | UTF8PROC_IGNORE);
    std::string folded;
    std::array<utf8proc_int32_t, 32> parts{}; // No character has more than 18.
    while (!name.empty()) {
        const auto code = static_cast<utf8proc_int32_t>(text::take_code_point(name).value_or(U'\uFFFD'));
        const auto count = utf8proc_decompose_char(code, parts.data(), parts.size(), options, nullptr);
        for (const auto part :
             std::span{parts}.first(static_cast<std::size_t>(std::clamp<utf8proc_ssize_t>(count, 0, parts.size())))) {
            append_folded(folded, part, accents);
        }
    }
    folded.resize(text::trim_end(folded).size());
    return folded;
}

/// Returns the name that `typed` most likely means. All are folded.
[[nodiscard]] inline std::optional<std::string> likeliest_name(const std::string& typed,
                                                               std::span<const std::string> names) {
    constexpr std::size_t longest_typed = 200;
    if (typed.size() > longest_typed) {
        return std::nullopt;
    }
    // People type only a part of a long name, so a name that has something like each word comes first.
    const std::vector<std::string> wanted = words_of_name(typed);
    std::optional<std::string> best;
    std::size_t best_likeness = 0;
    for (const std::string& name : names) {
        const std::size_t likeness = likeness_of_name(wanted, words_of_name(name));
        if (likeness > best_likeness || (best && likeness == best_likeness && name.size() < best->size())) {
            best = name;
            best_likeness = likeness;
        }
    }
    return best ? best : text::nearest_match(typed, names);
}

} // namespace forage::transit::detail
