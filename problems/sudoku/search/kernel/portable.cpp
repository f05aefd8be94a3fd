// This kernel suits any CPU. A board is two 128-bit vectors, which the compiler maps to SSE2, NEON or plain integers.

#include <forage/sudoku/search/kernel/branching.hpp>

#include <bit>

namespace forage::sudoku::detail {
namespace {

using Half [[gnu::vector_size(16)]] = std::int16_t;
using TwoBands [[gnu::vector_size(16)]] = std::uint64_t;

struct Halves {
    Half low;
    Half high;

    Halves operator&(Halves other) const { return {low & other.low, high & other.high}; }
    Halves operator|(Halves other) const { return {low | other.low, high | other.high}; }
    Halves operator^(Halves other) const { return {low ^ other.low, high ^ other.high}; }
    Halves operator+(Halves other) const { return {low + other.low, high + other.high}; }
    Halves operator<<(int count) const { return {low << count, high << count}; }
};

bool has_any(Half half) {
    const auto words = std::bit_cast<TwoBands>(half);
    return (words[0] | words[1]) != 0;
}

template <int steps>
Half rotated_stacks(Half half) {
    constexpr int next = steps;
    constexpr int last = 3 - steps;
    constexpr int second = steps == 1 ? last : 0;
    constexpr int third = steps == 1 ? 0 : last;
    // SSE2 shuffles the two 64-bit words separately.
    half = __builtin_shufflevector(half, half, next, second, third, next, 4, 5, 6, 7);
    return __builtin_shufflevector(half, half, 0, 1, 2, 3, 4 + next, 4 + second, 4 + third, 4 + next);
}

template <int count>
Half chosen(Half digits, Half then, Half otherwise) {
    for (int cleared = 0; cleared < count; ++cleared) {
        digits &= digits - 1;
    }
    return digits == 0 ? then : otherwise;
}

Half digit_counts(Half digits) {
    const Half pairs = digits - (digits >> 1 & 0x55);
    const Half nibbles = (pairs & 0x333) + (pairs >> 2 & 0x33);
    return (nibbles + (nibbles >> 4) + (nibbles >> 8)) & 0xf;
}

struct PortableLanes {
    static constexpr unsigned boards = 1;
    Halves bits;

    static PortableLanes filled(std::int16_t value) { return {{Half{} + value, Half{} + value}}; }
    [[nodiscard]] PortableLanes board(unsigned /*index*/) const { return *this; }

    template <Axis axis, int steps>
    [[nodiscard]] PortableLanes rotated() const {
        if constexpr (axis == Axis::rows) {
            return {{rotated_stacks<steps>(bits.low), rotated_stacks<steps>(bits.high)}};
        } else {
            const auto low = std::bit_cast<TwoBands>(bits.low);
            const auto high = std::bit_cast<TwoBands>(bits.high);
            const auto middle = std::bit_cast<Half>(__builtin_shufflevector(low, high, 1, 2));
            return {steps == 1 ? Halves{middle, bits.low} : Halves{bits.high, middle}};
        }
    }

    template <int count>
    [[nodiscard]] PortableLanes if_at_most(PortableLanes then, PortableLanes otherwise) const {
        return {{chosen<count>(bits.low, then.bits.low, otherwise.bits.low),
                 chosen<count>(bits.high, then.bits.high, otherwise.bits.high)}};
    }

    [[nodiscard]] PortableLanes counts() const { return {{digit_counts(bits.low), digit_counts(bits.high)}}; }

    [[nodiscard]] PortableLanes smaller(PortableLanes other) const {
        const auto minimum = [](Half left, Half right) { return left < right ? left : right; };
        return {{minimum(bits.low, other.bits.low), minimum(bits.high, other.bits.high)}};
    }

    [[nodiscard]] unsigned boards_with_any() const { return has_any(bits.low | bits.high) ? 1 : 0; }
    [[nodiscard]] unsigned boards_with_zero() const { return has_any((bits.low == 0) | (bits.high == 0)) ? 1 : 0; }
};

} // namespace

constinit const Kernel portable_kernel{"portable", deduce<PortableLanes>, split_in_turn<PortableLanes>};

} // namespace forage::sudoku::detail
