// In the kernel for AVX2, a board is one vector.

#include <forage/sudoku/search/kernel/branching.hpp>

#include <immintrin.h>

namespace forage::sudoku::detail {
namespace {

using Vector [[gnu::vector_size(32)]] = std::int16_t;

__m256i raw(Vector vector) { return __builtin_bit_cast(__m256i, vector); }

Vector typed(__m256i vector) { return __builtin_bit_cast(Vector, vector); }

struct Avx2Lanes {
    static constexpr unsigned boards = 1;
    Vector bits;

    static Avx2Lanes filled(std::int16_t value) { return {Vector{} + value}; }
    [[nodiscard]] Avx2Lanes board(unsigned /*index*/) const { return *this; }

    template <Axis axis, int steps>
    [[nodiscard]] Avx2Lanes rotated() const {
        if constexpr (axis == Axis::rows) {
            constexpr long long low = stack_rotation<steps, 0>;
            constexpr long long high = stack_rotation<steps, 1>;
            return {typed(_mm256_shuffle_epi8(raw(bits), _mm256_set_epi64x(high, low, high, low)))};
        } else {
            return {typed(_mm256_permute4x64_epi64(raw(bits), band_rotation<steps>))};
        }
    }

    template <int count>
    [[nodiscard]] Avx2Lanes if_at_most(Avx2Lanes then, Avx2Lanes otherwise) const {
        Vector rest = bits;
        for (int cleared = 0; cleared < count; ++cleared) {
            rest &= rest - 1;
        }
        return {rest == 0 ? then.bits : otherwise.bits};
    }

    [[nodiscard]] Avx2Lanes counts() const {
        const __m256i table =
            _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        const auto in_nibble = [&](Vector digits) { return typed(_mm256_shuffle_epi8(table, raw(digits & 0xf))); };
        return {in_nibble(bits) + in_nibble(bits >> 4) + (bits >> 8)};
    }

    [[nodiscard]] Avx2Lanes smaller(Avx2Lanes other) const {
        const Vector left = bits;
        const Vector right = other.bits;
        return {left < right ? left : right};
    }

    [[nodiscard]] unsigned boards_with_any() const { return _mm256_testz_si256(raw(bits), raw(bits)) == 0 ? 1 : 0; }
    [[nodiscard]] unsigned boards_with_zero() const { return Avx2Lanes{bits == 0}.boards_with_any(); }
};

} // namespace

constinit const Kernel avx2_kernel{"AVX2", deduce<Avx2Lanes>, split_in_turn<Avx2Lanes>};

} // namespace forage::sudoku::detail
