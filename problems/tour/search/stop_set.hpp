#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace forage::tour::detail {

template <std::size_t Words>
struct StopSet {
    static constexpr std::size_t capacity = 64 * Words;

    std::array<std::uint64_t, Words> words{};

    [[nodiscard]] bool has(std::size_t stop) const { return ((words[word_of(stop)] >> (stop % 64)) & 1U) != 0; }
    void flip(std::size_t stop) { flip_if(stop, true); }
    void flip_if(std::size_t stop, bool does) {
        words[word_of(stop)] ^= static_cast<std::uint64_t>(does) << (stop % 64);
    }

    [[nodiscard]] bool is_empty() const {
        std::uint64_t any = 0;
        for (const std::uint64_t word : words) {
            any |= word;
        }
        return any == 0;
    }

    StopSet operator&(StopSet other) const {
        for (std::size_t word = 0; word < Words; ++word) {
            other.words[word] &= words[word];
        }
        return other;
    }

    StopSet operator|(StopSet other) const {
        for (std::size_t word = 0; word < Words; ++word) {
            other.words[word] |= words[word];
        }
        return other;
    }

    bool operator==(const StopSet&) const = default;

    void for_each(auto&& visit) const {
        for (std::size_t word = 0; word < Words; ++word) {
            for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1) {
                visit(64 * word + static_cast<std::size_t>(std::countr_zero(bits)));
            }
        }
    }

private:
    static std::size_t word_of(std::size_t stop) { return Words == 1 ? 0 : stop / 64; }
};

} // namespace forage::tour::detail
