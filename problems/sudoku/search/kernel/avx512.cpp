// In the kernel for AVX-512 with BITALG, a vector holds one board, or both branches of a guess.

#include <forage/sudoku/search/kernel/branching.hpp>

#include <immintrin.h>

namespace forage::sudoku::detail {
namespace {

using OneBoard [[gnu::vector_size(32)]] = std::int16_t;
using TwoBoards [[gnu::vector_size(64)]] = std::int16_t;

__m256i raw(OneBoard vector) { return __builtin_bit_cast(__m256i, vector); }

__m512i raw(TwoBoards vector) { return __builtin_bit_cast(__m512i, vector); }

OneBoard typed(__m256i vector) { return __builtin_bit_cast(OneBoard, vector); }

TwoBoards typed(__m512i vector) { return __builtin_bit_cast(TwoBoards, vector); }

// Intrinsics without a mask make g++ 12 warn of an uninitialised variable in its own header.
constexpr __mmask8 all_words = 0xff;

template <class Vector>
struct Avx512Lanes {
    static constexpr unsigned boards = sizeof(Vector) / bytes_in_board;
    Vector bits;

    static Avx512Lanes filled(std::int16_t value) { return {Vector{} + value}; }

    [[nodiscard]] Avx512Lanes<OneBoard> board(unsigned index) const {
        if constexpr (boards == 1) {
            return *this;
        } else {
            return {typed(index == 0 ? _mm512_maskz_extracti64x4_epi64(all_words, raw(bits), 0)
                                     : _mm512_maskz_extracti64x4_epi64(all_words, raw(bits), 1))};
        }
    }

    template <Axis axis, int steps>
    [[nodiscard]] Avx512Lanes rotated() const {
        constexpr long long low = stack_rotation<steps, 0>;
        constexpr long long high = stack_rotation<steps, 1>;
        if constexpr (axis == Axis::rows && boards == 1) {
            return {typed(_mm256_shuffle_epi8(raw(bits), _mm256_set_epi64x(high, low, high, low)))};
        } else if constexpr (axis == Axis::rows) {
            return {typed(_mm512_shuffle_epi8(raw(bits), _mm512_set4_epi64(high, low, high, low)))};
        } else if constexpr (boards == 1) {
            return {typed(_mm256_permute4x64_epi64(raw(bits), band_rotation<steps>))};
        } else {
            return {typed(_mm512_maskz_permutex_epi64(all_words, raw(bits), band_rotation<steps>))};
        }
    }

    template <int count>
    [[nodiscard]] Avx512Lanes if_at_most(Avx512Lanes then, Avx512Lanes otherwise) const {
        if constexpr (count == 0) {
            return {bits == 0 ? then.bits : otherwise.bits};
        } else {
            return {counts().bits <= count ? then.bits : otherwise.bits};
        }
    }

    [[nodiscard]] Avx512Lanes counts() const {
        if constexpr (boards == 1) {
            return {typed(_mm256_popcnt_epi16(raw(bits)))};
        } else {
            return {typed(_mm512_popcnt_epi16(raw(bits)))};
        }
    }

    [[nodiscard]] Avx512Lanes smaller(Avx512Lanes other) const {
        const Vector left = bits;
        const Vector right = other.bits;
        return {left < right ? left : right};
    }

    [[nodiscard]] unsigned boards_with_any() const {
        if constexpr (boards == 1) {
            return boards_in(_mm256_test_epi16_mask(raw(bits), raw(bits)));
        } else {
            return boards_in(_mm512_test_epi16_mask(raw(bits), raw(bits)));
        }
    }

    [[nodiscard]] unsigned boards_with_zero() const {
        if constexpr (boards == 1) {
            return boards_in(_mm256_testn_epi16_mask(raw(bits), raw(bits)));
        } else {
            return boards_in(_mm512_testn_epi16_mask(raw(bits), raw(bits)));
        }
    }

    static unsigned boards_in(std::uint32_t lanes) {
        return ((lanes & 0xffffU) != 0 ? 1U : 0U) | (lanes > 0xffffU ? 2U : 0U);
    }
};

using Single = Avx512Lanes<OneBoard>;
using Pair = Avx512Lanes<TwoBoards>;

void avx512_split(const State& state, State& right, State& wrong) {
    const auto branches = guess(load_squares<Single>(state));
    Squares<Pair> both;
#pragma GCC unroll 9
    for (std::size_t place = 0; place < places_in_box; ++place) {
        const __m512i low = _mm512_castsi256_si512(raw(branches.right[place].bits));
        both[place] = {typed(_mm512_maskz_inserti64x4(all_words, low, raw(branches.wrong[place].bits), 1))};
    }
    settle(both, right, wrong);
}

} // namespace

constinit const Kernel avx512_kernel{"AVX-512", deduce<Single>, avx512_split};

} // namespace forage::sudoku::detail
