#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace forage::boggle::detail {

/// The trie branches on symbols, 0 to 31, so that a node's children fit one mask. They are kept in strings.
inline constexpr unsigned symbol_count = 32;

/// Spells letters as symbols. Up to 32 letters take one each. In a larger alphabet the rarer letters take several,
/// in a prefix code, and the search treats them as it does the Qu tile.
class Alphabet {
public:
    Alphabet() = default;

    /// The alphabet of some text in matching form.
    explicit Alphabet(std::string_view letters);

    /// Appends the symbols of text in matching form. Returns false, part-way, at a letter not in the alphabet.
    bool encode(std::string_view letters, std::string& symbols) const;

    /// The one symbol of an ASCII letter, or symbol_count if it has none or several.
    [[nodiscard]] unsigned single_symbol(char letter) const {
        const auto byte = static_cast<unsigned char>(letter);
        return byte < ascii_end && ranks_[byte] < singles_ ? ranks_[byte] : symbol_count;
    }

private:
    static constexpr std::size_t ascii_end = 0x80;
    static constexpr std::uint32_t absent = UINT32_MAX;

    void append_long_code(std::uint32_t rank, std::string& symbols) const;

    std::vector<std::uint32_t> ranks_ = std::vector<std::uint32_t>(ascii_end, absent); // by code point
    std::uint32_t singles_ = symbol_count;                                             // ranks with one symbol
};

} // namespace forage::boggle::detail
