#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace forage::boggle {

namespace detail {
class Lexicon;
}

/// These rules say which entries of a word list count, and how they match tiles.
struct WordRules {
    std::size_t min_length = 3; ///< A word needs this many letters.
    bool keep_names = false;    ///< Keep capitalised entries even if at least half the list is in lower case.
    bool keep_accents = false;  ///< Tell accented Latin and Greek letters from plain ones, and ı from i.
};

/// A dictionary is a word list in any script, ready for searching. It never changes; copies share their tables.
class Dictionary {
public:
    static constexpr std::size_t max_word_letters = 10'000;
    /// A list has at most this many bytes, as text with one entry per line.
    static constexpr std::size_t max_bytes = std::size_t{256} << 20U;

    /// Takes UTF-8 entries, and skips those with anything but letters.
    /// Throws std::invalid_argument if none is a word, or if a limit is passed.
    explicit Dictionary(const std::vector<std::string>& entries, WordRules rules = {});

    /// Returns the list chosen when forage was built: SCOWL's English and American words, by default.
    [[nodiscard]] static Dictionary built_in(WordRules rules = {});

    [[nodiscard]] static std::string_view built_in_notice();

    /// Returns the number of different words that keep the rules.
    [[nodiscard]] std::size_t size() const;

    /// Tells whether lower-case letters, such as those on a board's tiles, match a word.
    [[nodiscard]] bool contains(std::string_view letters) const;

    /// Tells whether they match the beginning of a word, or all of it.
    [[nodiscard]] bool has_prefix(std::string_view letters) const;

private:
    friend class detail::Lexicon;

    Dictionary() = default;

    static Dictionary from_lines(std::string_view lines, WordRules rules);

    std::shared_ptr<const detail::Lexicon> lexicon_;
};

constexpr unsigned points_for(std::size_t letters) {
    constexpr std::array points{1U, 1U, 1U, 1U, 1U, 2U, 3U, 5U};
    return letters < points.size() ? points[letters] : 11;
}

} // namespace forage::boggle
