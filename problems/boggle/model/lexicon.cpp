#include <forage/boggle/model/letters.hpp>
#include <forage/boggle/model/lexicon.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <utility>

namespace forage::boggle {
namespace detail {

Lexicon::Lexicon(std::string_view lines, WordRules rules) : rules_(rules) {
    if (lines.size() > Dictionary::max_bytes) {
        throw std::invalid_argument(fmt::format("a word list has at most {} MiB", Dictionary::max_bytes >> 20U));
    }
    read_entries(lines);
    encode_keys();
    sort_words();
    TrieBuilder builder(keys_.size() / 2);
    for (const Word& word : words_) {
        builder.add(word.key.in(keys_), word.points);
    }
    trie_ = builder.finish();
}

void Lexicon::read_entries(std::string_view lines) {
    words_.reserve(lines.size() / 8);
    spellings_.reserve(lines.size());
    keys_.reserve(lines.size());
    std::size_t entries = 0;
    std::size_t capitalised = 0;
    for (std::size_t line = 1; !lines.empty(); ++line) {
        const std::string_view entry = take_entry(lines);
        const bool plain = std::ranges::all_of(entry, is_ascii_lower);
        const bool capitals = !plain && std::ranges::all_of(entry, is_ascii_upper);
        const std::size_t letters = plain || capitals ? entry.size() : count_letters(entry);
        if (letters == 0) {
            continue;
        }
        if (letters > Dictionary::max_word_letters) {
            throw std::invalid_argument(
                fmt::format("the word on line {} has over {} letters", line, Dictionary::max_word_letters));
        }
        const bool is_name = !plain && is_capitalised(entry);
        ++entries;
        capitalised += is_name ? 1 : 0;
        if (plain) {
            add_word(entry, entry, letters, false);
        } else if (capitals) {
            const std::string lowered = text::to_lower(entry);
            add_word(lowered, lowered, letters, true);
        } else {
            const std::string lowered = lower_case(entry);
            add_word(lowered, matching_form(lowered, rules_.keep_accents), count_letters(lowered), is_name);
        }
    }
    if (entries == 0) {
        throw std::invalid_argument("the word list has no usable word: it needs a word a line, of letters only");
    }
    if (2 * capitalised <= entries && !rules_.keep_names) {
        std::erase_if(words_, [](const Word& word) { return word.capitalised; });
    }
}

void Lexicon::add_word(std::string_view spelling, std::string_view key, std::size_t letters, bool capitalised) {
    if (letters < rules_.min_length) {
        return;
    }
    const auto append = [](std::string& text, std::string_view more) {
        text += more;
        return Slice{static_cast<std::uint32_t>(text.size() - more.size()), static_cast<std::uint32_t>(more.size())};
    };
    words_.push_back({append(spellings_, spelling), append(keys_, key), static_cast<std::uint8_t>(points_for(letters)),
                      capitalised});
}

void Lexicon::encode_keys() {
    alphabet_ = Alphabet(keys_);
    std::string encoded;
    encoded.reserve(keys_.size());
    for (Word& word : words_) {
        const auto begin = static_cast<std::uint32_t>(encoded.size());
        alphabet_.encode(word.key.in(keys_), encoded);
        word.key = {begin, static_cast<std::uint32_t>(encoded.size()) - begin};
    }
    keys_ = std::move(encoded);
}

// Sorting also drops repeated entries.
void Lexicon::sort_words() {
    const auto compare = [&](const Word& a, const Word& b) {
        const int order = a.key.in(keys_).compare(b.key.in(keys_));
        return order != 0 ? order : a.spelling.in(spellings_).compare(b.spelling.in(spellings_));
    };
    const auto out_of_order = [&](const Word& a, const Word& b) { return compare(a, b) >= 0; };
    if (std::ranges::adjacent_find(words_, out_of_order) != words_.end()) {
        // A merge sort suits best, because lists come nearly sorted, or as a few sorted runs.
        std::ranges::stable_sort(words_, std::not_fn(out_of_order));
        words_.erase(
            std::ranges::unique(words_, [&](const Word& a, const Word& b) { return compare(a, b) == 0; }).begin(),
            words_.end());
    }
}

std::uint32_t Lexicon::spelling_count(NodeId node) const {
    const WordId first = trie_.links[node].first_word;
    WordId end = first + 1;
    while (end < size() && symbols(end) == symbols(first)) {
        ++end;
    }
    return end - first;
}

std::string Lexicon::encode_tile(std::string_view tile) const {
    std::string encoded;
    const bool known = std::ranges::all_of(tile, is_ascii_lower)
                           ? alphabet_.encode(tile, encoded)
                           : alphabet_.encode(matching_form(tile, rules_.keep_accents), encoded);
    return known ? std::move(encoded) : std::string{};
}

} // namespace detail

Dictionary::Dictionary(const std::vector<std::string>& entries, WordRules rules) {
    std::string lines;
    for (const std::string& entry : entries) {
        lines += entry.find('\n') == std::string::npos ? std::string_view{entry} : std::string_view{};
        lines += '\n';
    }
    *this = from_lines(lines, rules);
}

Dictionary Dictionary::from_lines(std::string_view lines, WordRules rules) {
    Dictionary dictionary;
    dictionary.lexicon_ = std::make_shared<const detail::Lexicon>(lines, rules);
    return dictionary;
}

std::size_t Dictionary::size() const { return lexicon_->size(); }

bool Dictionary::contains(std::string_view letters) const {
    return lexicon_->trie().nodes[lexicon_->node_of(letters)].points() != 0;
}

bool Dictionary::has_prefix(std::string_view letters) const { return lexicon_->node_of(letters) != detail::Trie::dead; }

} // namespace forage::boggle
