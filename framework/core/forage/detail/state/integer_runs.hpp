// Packs a run of integers of one size, such as a vector or a string.
//
// Each group of eight takes as many bits an integer as its largest needs. A picture, which is text with few different
// characters, is packed 64 characters at a time as a palette and the bit planes of each character's place in it.
#pragma once

#include <forage/detail/state/bits.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace forage::detail {

/// A group starts with four bits: the width of its integers, up to 8, or one of these.
enum GroupKind : std::uint8_t { wide_group = 9, palette_block = 10 };

inline constexpr std::uint64_t each_byte = 0x0101010101010101U;

/// Closes the gaps between the low `width` bits of eight bytes.
constexpr std::uint64_t squeeze(std::uint64_t bytes, unsigned width) {
    bytes = (bytes & 0x00ff00ff00ff00ffU) | (bytes & 0xff00ff00ff00ff00U) >> (8 - width);
    bytes = (bytes & 0x0000ffff0000ffffU) | (bytes & 0xffff0000ffff0000U) >> (16 - (2 * width));
    return (bytes & 0xffffffffU) | (bytes >> 32U) << (4 * width);
}

[[gnu::always_inline]] inline std::uint64_t spread(std::uint64_t bits, unsigned width) {
    static constexpr auto masks = [] {
        std::array<std::array<std::uint64_t, 3>, 9> table{};
        for (unsigned each = 0; each < table.size(); ++each) {
            table[each] = {low_bits(UINT64_MAX, 4 * each), low_bits(UINT64_MAX, 2 * each) * 0x0000000100000001U,
                           low_bits(UINT64_MAX, each) * 0x0001000100010001U};
        }
        return table;
    }();
    const auto [fours, pairs, singles] = masks[width];
    bits = (bits & fours) | (bits >> (4 * width)) << 32U;
    bits = (bits & pairs) | (bits >> (2 * width) & pairs) << 16U;
    return (bits & singles) | (bits >> width & singles) << 8U;
}

/// Gathers eight integers, each of which fits in a byte.
template <class Word>
[[gnu::always_inline]] inline std::uint64_t narrow_eight(const std::byte* group) {
#ifdef __SSE2__
    if constexpr (sizeof(Word) == 2 || sizeof(Word) == 4) {
        const auto* const halves = reinterpret_cast<const __m128i*>(group);
        __m128i shorts = _mm_loadu_si128(halves);
        shorts = sizeof(Word) == 4 ? _mm_packs_epi32(shorts, _mm_loadu_si128(halves + 1)) : shorts;
        return static_cast<std::uint64_t>(_mm_cvtsi128_si64(_mm_packus_epi16(shorts, shorts)));
    }
#endif
    std::uint64_t bytes = sizeof(Word) == 1 ? load_word(group) : 0;
    for (unsigned place = 0; sizeof(Word) > 1 && place < 8; ++place) {
        bytes |= std::to_integer<std::uint64_t>(group[place * sizeof(Word)]) << (8 * place);
    }
    return bytes;
}

template <class Word>
[[gnu::always_inline]] inline void widen_eight(std::uint64_t bytes, std::byte* group) {
#ifdef __SSE2__
    if constexpr (sizeof(Word) == 4) {
        const __m128i zeros = _mm_setzero_si128();
        const __m128i shorts = _mm_unpacklo_epi8(_mm_cvtsi64_si128(static_cast<long long>(bytes)), zeros);
        _mm_storeu_si128(reinterpret_cast<__m128i*>(group), _mm_unpacklo_epi16(shorts, zeros));
        _mm_storeu_si128(reinterpret_cast<__m128i*>(group) + 1, _mm_unpackhi_epi16(shorts, zeros));
        return;
    }
#endif
    std::array<Word, 8> words; // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::ranges::copy(std::bit_cast<std::array<std::uint8_t, 8>>(bytes), words.begin());
    std::memcpy(group, words.data(), sizeof words);
}

/// A bit for each of 16 to 64 bytes that equals `symbol`.
[[gnu::always_inline]] inline std::uint64_t places_of(std::byte symbol, const std::byte* text, unsigned size) {
    std::uint64_t places = 0;
#ifdef __SSE2__
    const __m128i symbols = _mm_set1_epi8(static_cast<char>(symbol));
    const auto sixteen = [&](unsigned first) __attribute__((always_inline)) {
        const __m128i part = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text + first));
        return static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(part, symbols))) << first;
    };
    places = sixteen(0) | sixteen(size - 16);
    places |= size > 32 ? sixteen(16) | sixteen(size - 32) : 0;
#else
    for (unsigned place = 0; place < size; ++place) {
        places |= std::uint64_t{text[place] == symbol} << place;
    }
#endif
    return places;
}

/// Writes nothing, and returns false, if the text has too many different characters to gain.
[[gnu::always_inline]] inline bool write_picture(BitWriter& out, const std::byte* text, unsigned size) {
    std::array<std::uint64_t, 3> planes{};
    std::uint64_t palette = 0;
    unsigned symbols = 0;
    for (std::uint64_t left = UINT64_MAX >> (64 - size); left != 0; ++symbols) {
        if (symbols == std::min(8U, size / 4)) {
            return false;
        }
        const std::byte symbol = text[std::countr_zero(left)];
        const std::uint64_t places = places_of(symbol, text, size);
        palette |= std::to_integer<std::uint64_t>(symbol) << (8 * symbols);
        planes[0] |= (symbols & 1U) != 0 ? places : 0;
        planes[1] |= (symbols & 2U) != 0 ? places : 0;
        planes[2] |= (symbols & 4U) != 0 ? places : 0;
        left ^= places;
    }
    out.put(palette_block | (symbols - 1) << 4U, 7);
    out.put(palette, 8 * symbols);
    for (unsigned plane = 0; (symbols - 1) >> plane != 0; ++plane) {
        out.put(planes[plane], size);
    }
    return true;
}

[[gnu::always_inline]] inline void read_picture(BitReader& in, std::byte* text, unsigned size) {
    const auto symbols = static_cast<unsigned>(in.get(3)) + 1;
    const std::uint64_t palette = in.get(8 * symbols);
    std::array<std::uint64_t, 3> planes{};
    for (unsigned plane = 0; (symbols - 1) >> plane != 0; ++plane) {
        planes[plane] = in.get(size);
    }
    static constexpr auto masks = [] { // Eight bits become eight bytes.
        std::array<std::uint64_t, 256> table{};
        for (unsigned bits = 1; bits < table.size(); ++bits) {
            table[bits] = table[bits / 2] << 8U | (bits % 2) * 0xffU;
        }
        return table;
    }();
    std::array<std::uint64_t, 8> eights{};
    for (unsigned index = 0; index < symbols; ++index) {
        eights[index] = (palette >> (8 * index) & 0xffU) * each_byte;
    }
    const auto choose = [](std::uint64_t mask, std::uint64_t clear, std::uint64_t set) {
        return clear ^ ((clear ^ set) & mask);
    };
    for (unsigned next = 0; next < size; next += 8) {
        const unsigned first = std::min(next, size - 8);
        const std::uint64_t odd = masks[planes[0] >> first & 0xffU];
        const std::uint64_t upper = masks[planes[1] >> first & 0xffU];
        std::uint64_t eight = choose(upper, choose(odd, eights[0], eights[1]), choose(odd, eights[2], eights[3]));
        if (symbols > 4) {
            eight = choose(masks[planes[2] >> first & 0xffU], eight,
                           choose(upper, choose(odd, eights[4], eights[5]), choose(odd, eights[6], eights[7])));
        }
        std::memcpy(text + first, &eight, 8);
    }
}

/// `Word` is the unsigned integer of the run's size.
template <class Word>
struct IntegerRun {
    [[gnu::always_inline]] static void write(BitWriter& out, const std::byte* run, std::size_t count) {
        std::size_t done = 0;
        while (count - done >= 8) {
            const std::byte* const group = run + (done * sizeof(Word));
            if constexpr (sizeof(Word) == 1) {
                const auto size = static_cast<unsigned>(std::min<std::size_t>(count - done, 64));
                const bool is_text = (load_word(group) & 0xe0 * each_byte) != 0;
                if (done % 64 == 0 && size >= 16 && is_text && write_picture(out, group, size)) {
                    done += size;
                    continue;
                }
            }
            write_eight(out, group);
            done += 8;
        }
        if (done < count) {
            write_few(out, run + (done * sizeof(Word)), static_cast<unsigned>(count - done));
        }
    }

    [[gnu::always_inline]] static void read(BitReader& in, std::byte* run, std::size_t count) {
        while (count > 0) {
            const auto kind = static_cast<unsigned>(in.get(4));
            auto size = static_cast<unsigned>(std::min<std::size_t>(count, 8));
            if (sizeof(Word) == 1 && kind == palette_block) {
                size = static_cast<unsigned>(std::min<std::size_t>(count, 64));
                read_picture(in, run, size);
            } else if (sizeof(Word) > 1 && kind == wide_group) {
                const auto width = static_cast<unsigned>(in.get(6)) + 1;
                for (unsigned place = 0; place < size; ++place) {
                    store(run, place, unzigzag(in.get(width)));
                }
            } else if (size == 8) {
                widen_eight<Word>(spread(in.get(8 * kind), kind), run);
            } else {
                std::uint64_t bits = in.get(size * kind);
                for (unsigned place = 0; place < size; ++place, bits >>= kind) {
                    store(run, place, low_bits(bits, kind));
                }
            }
            run += size * sizeof(Word);
            count -= size;
        }
    }

private:
    [[gnu::always_inline]] static void store(std::byte* run, unsigned place, std::uint64_t value) {
        const auto word = static_cast<Word>(value);
        std::memcpy(run + (place * sizeof word), &word, sizeof word);
    }

    [[gnu::always_inline]] static void write_eight(BitWriter& out, const std::byte* group) {
        std::uint64_t all = 0;
#pragma GCC unroll 8
        for (std::size_t part = 0; part < sizeof(Word); ++part) {
            all |= load_word(group + (8 * part));
        }
#pragma GCC unroll 3
        for (std::size_t half = 32; half >= 8 * sizeof(Word); half /= 2) {
            all = low_bits(all | all >> half, half);
        }
        if (sizeof(Word) > 1 && all > 0xff) {
            write_wide(out, group, 8);
        } else if (all < 0x80) {
            const auto width = static_cast<unsigned>(std::bit_width(all << 1U | 1U)) - 1;
            out.put(squeeze(narrow_eight<Word>(group), width) << 4U | width, (8 * width) + 4);
        } else {
            out.put(8, 4);
            out.put(narrow_eight<Word>(group), 64);
        }
    }

    /// Finding the least width would take longer than it is worth here, so it is four bits or eight.
    [[gnu::always_inline]] static void write_few(BitWriter& out, const std::byte* group, unsigned size) {
        std::uint64_t all = 0;
        std::uint64_t nibbles = 0;
        std::uint64_t bytes = 0;
        for (unsigned place = size; place-- > 0;) {
            const std::uint64_t word{load_word<Word>(group + (place * sizeof(Word)))};
            all |= word;
            nibbles = nibbles << 4U | word;
            bytes = bytes << 8U | word;
        }
        if (all > 0xff) {
            write_wide(out, group, size);
        } else {
            const unsigned width = all < 16 ? 4 : 8;
            out.put((all < 16 ? nibbles : bytes) << 4U | width, (size * width) + 4);
        }
    }

    [[gnu::always_inline]] static void write_wide(BitWriter& out, const std::byte* group, unsigned size) {
        const auto code = [group](unsigned place) {
            return zigzag(load_word<std::make_signed_t<Word>>(group + (place * sizeof(Word))));
        };
        std::uint64_t all = 0;
        for (unsigned place = 0; place < size; ++place) {
            all |= code(place);
        }
        const auto width = static_cast<unsigned>(std::bit_width(all));
        out.put(wide_group | (width - 1) << 4U, 10);
        for (unsigned place = 0; place < size; ++place) {
            out.put(code(place), width);
        }
    }
};

} // namespace forage::detail
