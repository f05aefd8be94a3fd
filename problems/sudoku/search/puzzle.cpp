#include <forage/sudoku/search/puzzle.hpp>

namespace forage::sudoku::detail {
namespace {

constexpr std::array<std::uint16_t, 10> candidates_of_value{all_digits, 1, 2, 4, 8, 16, 32, 64, 128, 256};

constexpr auto value_of_candidates = [] {
    std::array<std::uint8_t, all_digits + 1> values{};
    for (std::uint8_t digit = 1; digit <= 9; ++digit) {
        values[candidates_of_value[digit]] = digit;
    }
    return values;
}();

/// The index in reading order of the square that a lane holds.
constexpr std::size_t square_at(std::size_t place, std::size_t lane) {
    const std::size_t row = (lane / lanes_in_band % 3 * 3) + (place / 3);
    const std::size_t column = (lane % lanes_in_band % 3 * 3) + (place % 3);
    return (row * 9) + column;
}

void spread_givens(std::span<const std::uint8_t> values, State& state) {
#pragma GCC unroll 9
    for (std::size_t place = 0; place < places_in_box; ++place) {
#pragma GCC unroll 16
        for (std::size_t lane = 0; lane < lanes_in_board; ++lane) {
            state.candidates[place][lane] = candidates_of_value[values[square_at(place, lane)]];
        }
    }
}

} // namespace

Puzzle::Puzzle(const Board& givens, const Kernel& kernel) : kernel_{&kernel} {
    if (givens.size() != 9) {
        throw std::invalid_argument{"a Puzzle is 9x9; other sizes are a SizedPuzzle"};
    }
    spread_givens(givens.values(), start_);
    kernel.deduce(start_);
    // Conflicting givens always end in a contradiction, so sound boards skip the check.
    if (start_.verdict == Verdict::contradiction) {
        if (const auto conflict = find_conflict(givens)) {
            throw ConflictError{*conflict};
        }
    }
}

Board Puzzle::to_board(const State& state) {
    std::array<std::uint8_t, 81> values;
#pragma GCC unroll 9
    for (std::size_t place = 0; place < places_in_box; ++place) {
#pragma GCC unroll 9
        for (std::size_t box = 0; box < 9; ++box) {
            const std::size_t lane = (box / 3 * lanes_in_band) + (box % 3);
            values[square_at(place, lane)] = value_of_candidates[state.candidates[place][lane] & all_digits];
        }
    }
    return Board{values};
}

} // namespace forage::sudoku::detail
