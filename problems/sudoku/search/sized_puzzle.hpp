#pragma once

#include <forage/sudoku/board.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace forage::sudoku::detail {

/// This problem is a 4x4 (`BoxSize` 2) or 16x16 (`BoxSize` 4) board. As in `Puzzle`, a step is a guess
/// or its denial with all that follows from it, and the goals are the solutions, each once.
template <std::size_t BoxSize>
class SizedPuzzle {
public:
    /// Each square, in reading order, has a bit for each value that it may hold. A contradiction clears them all.
    using State = std::array<std::uint16_t, BoxSize * BoxSize * BoxSize * BoxSize>;
    static constexpr bool is_tree = true;

    /// It throws `ConflictError` if the givens break a rule, and `std::invalid_argument` for a board of another size.
    explicit SizedPuzzle(const Board& givens);

    /// The start holds the givens, and all that follows from them without a guess.
    [[nodiscard]] State start() const { return start_; }

    /// In a goal, every square is filled.
    [[nodiscard]] static bool is_goal(const State& state);

    /// The successors are the sides of one guess that meet no contradiction.
    static void successors(const State& state, auto&& emit) {
        for (const State& side : split(state)) {
            if (side[0] != 0) {
                emit(side);
            }
        }
    }

    /// The board has the squares that a state has settled; the others are empty.
    [[nodiscard]] static Board to_board(const State& state);

private:
    static std::array<State, 2> split(const State& state);

    State start_{};
};

extern template class SizedPuzzle<2>;
extern template class SizedPuzzle<4>;

} // namespace forage::sudoku::detail
