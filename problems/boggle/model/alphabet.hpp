#pragma once

#include <forage/boggle/model/letters.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace forage::boggle::detail {

/// The trie branches on symbols, 0 to 31, so that a node's children fit one mask. They are kept in strings.
inline constexpr unsigned symbol_count = 32;

// In a large alphabet the last symbol opens a code of five, and the three before it open codes of two.
constexpr std::uint32_t pair_openers = 3;

/// Spells letters as symbols. Up to 32 letters take one each. In a larger alphabet the rarer letters take several,
/// in a prefix code, and the search treats them as it does the Qu tile.
class Alphabet {
public:
    Alphabet() = default;

    /// The alphabet of some text in matching form.
    explicit Alphabet(std::string_view letters) {
        std::vector<std::uint32_t> uses(ascii_end);
        while (!letters.empty()) {
            const char32_t code = take_character(letters);
            if (code >= uses.size()) {
                uses.resize(code + 1);
            }
            ++uses[code];
        }
        std::vector<char32_t> order; // It goes by code point where possible, so that a sorted list stays sorted.
        for (char32_t code = 0; code < uses.size(); ++code) {
            if (uses[code] != 0) {
                order.push_back(code);
            }
        }
        if (order.size() > symbol_count) {
            singles_ = symbol_count - pair_openers - 1;
            std::ranges::sort(order,
                              [&](char32_t a, char32_t b) { return uses[a] != uses[b] ? uses[a] > uses[b] : a < b; });
        }
        ranks_.resize(uses.size(), absent);
        for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
            ranks_[order[rank]] = rank;
        }
    }

    /// Appends the symbols of text in matching form. Returns false, part-way, at a letter not in the alphabet.
    bool encode(std::string_view letters, std::string& symbols) const {
        while (!letters.empty()) {
            const char32_t code = take_character(letters);
            const std::uint32_t rank = code < ranks_.size() ? ranks_[code] : absent;
            if (rank < singles_) {
                symbols += static_cast<char>(rank);
            } else if (rank != absent) {
                append_long_code(rank - singles_, symbols);
            } else {
                return false;
            }
        }
        return true;
    }

    /// The one symbol of an ASCII letter, or symbol_count if it has none or several.
    [[nodiscard]] unsigned single_symbol(char letter) const {
        const auto byte = static_cast<unsigned char>(letter);
        return byte < ascii_end && ranks_[byte] < singles_ ? ranks_[byte] : symbol_count;
    }

private:
    static constexpr std::size_t ascii_end = 0x80;
    static constexpr std::uint32_t absent = UINT32_MAX;

    void append_long_code(std::uint32_t rank, std::string& symbols) const {
        const bool pair = rank < pair_openers * symbol_count;
        symbols += static_cast<char>(singles_ + (pair ? rank / symbol_count : pair_openers));
        for (int digits = pair ? 1 : 4; digits > 0; --digits, rank /= symbol_count) {
            symbols += static_cast<char>(rank % symbol_count);
        }
    }

    std::vector<std::uint32_t> ranks_ = std::vector<std::uint32_t>(ascii_end, absent); // by code point
    std::uint32_t singles_ = symbol_count;                                             // ranks with one symbol
};

} // namespace forage::boggle::detail
