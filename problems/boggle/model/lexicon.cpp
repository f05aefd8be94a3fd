#include <forage/boggle/model/letters.hpp>
#include <forage/boggle/model/lexicon.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <stdexcept>
#include <utility>

namespace forage::boggle {
namespace detail {
namespace {

/// The children of a node take the first fit within a sliding window of 64 slots. A mask tries 32 places at once.
struct TrieSlots {
    NodeId window = symbol_count; // Slots before this one are settled. It starts where no base is negative.
    std::uint64_t taken = 0;      // It has a bit for each slot from `window` on.

    /// Returns the node's base.
    NodeId reserve(std::uint32_t children) {
        const int lowest = std::countr_zero(children);
        const std::uint32_t shape = children >> lowest;
        for (;; ++window, taken >>= 1U) {
            std::uint32_t fits = UINT32_MAX;
            for (std::uint32_t rest = shape; rest != 0; rest &= rest - 1) {
                fits &= static_cast<std::uint32_t>(~taken >> std::countr_zero(rest));
            }
            if (fits != 0) {
                const NodeId base = window + static_cast<NodeId>(std::countr_zero(fits) - lowest);
                taken |= std::uint64_t{shape} << std::countr_zero(fits);
                window += static_cast<NodeId>(std::countr_one(taken));
                taken >>= std::countr_one(taken);
                return base;
            }
        }
    }
};

} // namespace

Lexicon::Lexicon(std::string_view lines, WordRules rules) : rules_(rules) {
    if (lines.size() > Dictionary::max_bytes) {
        throw std::invalid_argument(fmt::format("a word list has at most {} MiB", Dictionary::max_bytes >> 20U));
    }
    read_entries(lines);
    encode_keys();
    sort_words();
    build_trie();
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

void Lexicon::build_trie() {
    struct Branch {
        NodeId parent;
        unsigned symbol;
        WordId first; // The words from this one up to `end` begin with the same `depth` symbols.
        WordId end;
        std::uint32_t depth;
    };
    TrieSlots slots;
    trie_.nodes.resize((keys_.size() / 4) + symbol_count);
    trie_.links.resize(trie_.nodes.size());
    for (std::vector<Branch> open{{Trie::dead, Trie::root, 0, static_cast<WordId>(size()), 0}}; !open.empty();) {
        const auto [parent, symbol, first, end, depth] = open.back();
        open.pop_back();
        const NodeId id = trie_.nodes[parent].base + symbol;
        TrieNode node;
        for (WordId word = first; word < end; ++word) {
            if (const std::string_view key = symbols(word); key.size() == depth) {
                node.has_several_spellings = node.points != 0;
                node.points = words_[word].points;
            } else if (const auto next = static_cast<unsigned char>(key[depth]); (node.children >> next & 1U) == 0) {
                node.children |= 1U << next;
                open.push_back({id, next, word, word + 1, depth + 1});
            } else {
                ++open.back().end;
            }
        }
        if (node.children != 0) {
            node.base = slots.reserve(node.children);
        }
        if (slots.window + 64 > TrieNode::max_base) {
            throw std::invalid_argument("the word list has too many different words");
        }
        if (slots.window + 64 > trie_.nodes.size()) {
            trie_.nodes.resize(slots.window + 1024);
            trie_.links.resize(slots.window + 1024);
        }
        trie_.nodes[id] = node;
        trie_.links[id] = {parent, first};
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
    return lexicon_->trie().nodes[lexicon_->node_of(letters)].points != 0;
}

bool Dictionary::has_prefix(std::string_view letters) const { return lexicon_->node_of(letters) != detail::Trie::dead; }

} // namespace forage::boggle
