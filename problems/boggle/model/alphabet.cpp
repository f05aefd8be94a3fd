#include <forage/boggle/model/alphabet.hpp>
#include <forage/text/strings.hpp>

#include <algorithm>

namespace forage::boggle::detail {
namespace {

// In a large alphabet the last symbol opens a code of five, and the three before it open codes of two.
constexpr std::uint32_t pair_openers = 3;

char32_t take_letter(std::string_view& letters) {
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

} // namespace

Alphabet::Alphabet(std::string_view letters) {
    std::vector<std::uint32_t> uses(ascii_end);
    while (!letters.empty()) {
        const char32_t code = take_letter(letters);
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

bool Alphabet::encode(std::string_view letters, std::string& symbols) const {
    while (!letters.empty()) {
        const char32_t code = take_letter(letters);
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

void Alphabet::append_long_code(std::uint32_t rank, std::string& symbols) const {
    const bool pair = rank < pair_openers * symbol_count;
    symbols += static_cast<char>(singles_ + (pair ? rank / symbol_count : pair_openers));
    for (int digits = pair ? 1 : 4; digits > 0; --digits, rank /= symbol_count) {
        symbols += static_cast<char>(rank % symbol_count);
    }
}

} // namespace forage::boggle::detail
