#pragma once

#include <forage/sudoku/board.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace forage::sudoku {

/// Sudoku as a search. A state is a board, and a step puts a legal value in the square that has the fewest.
///
///     const Board solution = forage::dfs(Assignments{givens}).path.back();
struct Assignments {
    using State = Board;
    static constexpr bool is_tree = true; ///< There is one way to each board.

    Board givens;

    /// Throws `ConflictError` if the givens break a rule.
    [[nodiscard]] Board start() const {
        detail::require_no_conflict(givens);
        return givens;
    }

    [[nodiscard]] static bool is_goal(const Board& board) { return board.is_full(); }

    static void successors(const Board& board, auto&& emit) {
        const std::optional<Position> square = tightest_square(board);
        const Values legal = square ? legal_values(board, *square) : Values{};
        for (int value = 1; square && value <= board.size(); ++value) {
            if (legal[static_cast<std::size_t>(value)]) {
                Board next = board;
                next.set(*square, value);
                emit(next, 1, square_name(*square) + '=' + std::to_string(value));
            }
        }
    }

    /// Returns the first empty square with the fewest legal values, or nothing for a full board.
    [[nodiscard]] static std::optional<Position> tightest_square(const Board& board) {
        std::optional<Position> tightest;
        std::size_t fewest = Board::max_size + 1;
        for (Position square; square.row < board.size(); ++square.row) {
            for (square.col = 0; square.col < board.size(); ++square.col) {
                const std::size_t count = board.at(square) == 0 ? legal_values(board, square).count() : fewest;
                if (count < fewest) {
                    tightest = square;
                    fewest = count;
                }
            }
        }
        return tightest;
    }

    /// A board's values are private, so the framework cannot hash its fields.
    [[nodiscard]] static std::size_t hash(const Board& board) { return std::hash<std::string>{}(describe(board)); }

    /// The replay shows a board as a line for each row.
    [[nodiscard]] static std::string describe(const Board& board) {
        return detail::draw_rows(board, Symbols::from_one);
    }
};

} // namespace forage::sudoku
