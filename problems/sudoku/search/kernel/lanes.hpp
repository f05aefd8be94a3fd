#pragma once

// A kernel asks these operations of its type of lanes. It defines that type in an unnamed namespace, and all shared
// code is a template over that type. So the linker can never pick AVX code for a CPU that lacks it; for the same
// reason, shared code calls no inline function of the standard library that is not a template over the lanes.
//
//     bits                                the vector: has &, |, ^, + and <<
//     boards                              how many states it holds, 1 or 2
//     board(index)                        the lanes of one of them
//     filled(value)                       the value in every lane
//     rotated<axis, steps>()              each box gets the lane of the box that many steps on, round the board
//     if_at_most<count>(then, otherwise)  chooses in each lane, by its number of set bits
//     counts()                            the number of set bits in each lane
//     smaller(other)                      the minimum in each lane
//     boards_with_any()                   a bit for each board that has a lane other than 0
//     boards_with_zero()                  a bit for each board that has a lane of 0

#include <forage/sudoku/search/kernel/kernel.hpp>

#include <array>
#include <cstddef>
#include <cstring>

namespace forage::sudoku::detail {

/// Rows run through the three boxes of a band, columns through those of a stack.
enum class Axis : std::uint8_t { rows, columns };

/// In an x86 shuffle, this order of four 64-bit words rotates the bands.
template <int steps>
constexpr int band_rotation = steps == 1 ? 0b01'00'10'01 : 0b10'01'00'10;

/// In an x86 shuffle, this order of bytes rotates the stacks, in the first or second word of 128 bits.
template <int steps, int word>
constexpr long long stack_rotation =
    (steps == 1 ? 0x0302'0100'0504'0302 : 0x0504'0302'0100'0504) + (word * 0x0808'0808'0808'0808);

template <class Type>
concept BoxLanes = Type::boards > 0;

/// Each of a box's three rows, or columns, has a vector.
template <BoxLanes Lanes>
using Lines = std::array<Lanes, 3>;

/// Each place in a box has a vector, in reading order.
template <BoxLanes Lanes>
using Squares = std::array<Lanes, places_in_box>;

template <BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes operator&(Lanes left, Lanes right) {
    return {left.bits & right.bits};
}

template <BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes operator|(Lanes left, Lanes right) {
    return {left.bits | right.bits};
}

template <BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes operator^(Lanes left, Lanes right) {
    return {left.bits ^ right.bits};
}

template <BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes operator+(Lanes left, Lanes right) {
    return {left.bits + right.bits};
}

template <BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes operator~(Lanes lanes) {
    return lanes ^ Lanes::filled(-1);
}

template <BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes without_lowest(Lanes digits) {
    return digits & (digits + Lanes::filled(-1));
}

/// `step` counts the squares along one of a box's lines.
template <Axis axis, BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes along(const Squares<Lanes>& squares, std::size_t line, std::size_t step) {
    return squares[axis == Axis::rows ? (line * 3) + step : (step * 3) + line];
}

/// `source` holds vectors of one board each.
template <BoxLanes Lanes>
[[gnu::always_inline]] inline Lanes load_lanes(const void* source, std::size_t index = 0) {
    Lanes lanes;
    std::memcpy(&lanes.bits, static_cast<const std::byte*>(source) + (index * sizeof(Lanes)), sizeof(Lanes));
    return lanes;
}

template <BoxLanes Lanes>
[[gnu::always_inline]] inline Squares<Lanes> load_squares(const State& state) {
    Squares<Lanes> squares;
#pragma GCC unroll 9
    for (std::size_t place = 0; place < places_in_box; ++place) {
        squares[place] = load_lanes<Lanes>(&state.candidates, place);
    }
    return squares;
}

template <BoxLanes Lanes>
[[gnu::always_inline]] inline void store_squares(const Squares<Lanes>& squares, unsigned board, State& state) {
    auto* const target = reinterpret_cast<std::byte*>(&state.candidates);
#pragma GCC unroll 9
    for (std::size_t place = 0; place < places_in_box; ++place) {
        const auto lanes = squares[place].board(board);
        std::memcpy(target + (place * bytes_in_board), &lanes.bits, bytes_in_board);
    }
}

} // namespace forage::sudoku::detail
