#pragma once

#include <forage/sudoku/board.hpp>
#include <forage/sudoku/search/kernel/kernel.hpp>
#include <forage/sudoku/search/sized_puzzle.hpp>

namespace forage::sudoku::detail {

/// `Puzzle` makes a 9x9 board a problem for any algorithm. A step is a guess or its denial, with all that follows from
/// it, so the states form a binary tree whose goals are the solutions, each once.
class Puzzle {
public:
    using State = detail::State;
    static constexpr bool is_tree = true;

    /// It throws `ConflictError` if the givens break a rule, and `std::invalid_argument` if the board is not 9x9.
    explicit Puzzle(const Board& givens, const Kernel& kernel = *supported_kernels().back());

    [[nodiscard]] State start() const { return start_; }

    [[nodiscard]] static bool is_goal(const State& state) { return state.verdict == Verdict::solved; }

    /// The successors are the sides of one guess that meet no contradiction.
    void successors(const State& state, auto&& emit) const {
        if (state.verdict != Verdict::open) {
            return;
        }
        State right;
        State wrong;
        kernel_->split(state, right, wrong);
        if (wrong.verdict != Verdict::contradiction) {
            emit(wrong);
        }
        if (right.verdict != Verdict::contradiction) {
            emit(right);
        }
    }

    /// The board has the squares that a state has settled; the others are empty.
    [[nodiscard]] static Board to_board(const State& state);

private:
    State start_;
    const Kernel* kernel_;
};

/// `use` gets the problem for the board's size.
auto with_puzzle(const Board& givens, const auto& use) {
    switch (givens.box_size()) {
    case 2:
        return use(SizedPuzzle<2>{givens});
    case 4:
        return use(SizedPuzzle<4>{givens});
    default:
        return use(Puzzle{givens});
    }
}

} // namespace forage::sudoku::detail
