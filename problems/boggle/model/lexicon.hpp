#pragma once

#include <forage/boggle/dictionary.hpp>
#include <forage/boggle/model/alphabet.hpp>
#include <forage/boggle/model/trie.hpp>
#include <forage/text/strings.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace forage::boggle::detail {

/// Removes the first line of a word list, and returns it without the blanks around it.
inline std::string_view take_entry(std::string_view& lines) { return text::trim(text::take_until('\n', lines)); }

/// A Lexicon holds the tables of a Dictionary. Words are numbered in the order of their symbols, so the spellings that
/// match the same tiles, and the words under a trie node, are consecutive.
class Lexicon {
public:
    using WordId = std::uint32_t;

    Lexicon(std::string_view lines, WordRules rules);

    static const Lexicon& of(const Dictionary& dictionary) { return *dictionary.lexicon_; }
    static Dictionary as_dictionary(std::string_view lines, WordRules rules) {
        return Dictionary::from_lines(lines, rules);
    }

    [[nodiscard]] const Trie& trie() const { return trie_; }
    [[nodiscard]] const Alphabet& alphabet() const { return alphabet_; }
    [[nodiscard]] std::size_t size() const { return words_.size(); }
    [[nodiscard]] std::string_view spelling(WordId word) const { return words_[word].spelling.in(spellings_); }
    [[nodiscard]] std::string_view symbols(WordId word) const { return words_[word].key.in(keys_); }

    /// The number of spellings of the word that ends at `node`.
    [[nodiscard]] std::uint32_t spelling_count(NodeId node) const;

    /// The node that some letters lead to, or Trie::dead.
    [[nodiscard]] NodeId node_of(std::string_view letters) const {
        const std::string symbols = encode_tile(letters);
        return symbols.empty() && !letters.empty() ? Trie::dead : trie_.follow(Trie::root, symbols);
    }

    /// The symbols of a board's tile; empty if no word can use it.
    [[nodiscard]] std::string encode_tile(std::string_view tile) const;

private:
    struct Slice {
        std::uint32_t begin = 0;
        std::uint32_t size = 0;

        [[nodiscard]] std::string_view in(const std::string& text) const { return {text.data() + begin, size}; }
    };

    struct Word {
        Slice spelling;
        Slice key;
        std::uint8_t points = 0;
        bool capitalised = false;
    };

    void read_entries(std::string_view lines);
    void add_word(std::string_view spelling, std::string_view key, std::size_t letters, bool capitalised);
    void encode_keys();
    void sort_words();
    void build_trie();

    WordRules rules_;
    std::vector<Word> words_;
    std::string spellings_;
    std::string keys_; // the words in matching form, until encode_keys() turns them into symbols
    Alphabet alphabet_;
    Trie trie_;
};

} // namespace forage::boggle::detail
