#pragma once

#include <forage/sudoku/board.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

namespace forage::sudoku {

enum class Edit : std::uint8_t {
    accepted,
    read_only,     ///< The square is a given.
    invalid_value, ///< It is not 0-9, or breaks a rule.
};

/// A game holds a 9x9 puzzle's givens, the player's entries, and their history. It never breaks a rule.
/// A square outside the board is a `std::out_of_range`.
class Game {
public:
    static constexpr std::size_t max_history = 10'000;

    /// A new game throws `ConflictError` if the givens break a rule, and `std::invalid_argument` unless they are 9x9.
    explicit Game(const Board& givens) : Game{givens, givens} {}

    /// A game under way throws as above, and `std::invalid_argument` if `board` lacks one of the givens.
    Game(const Board& givens, const Board& board);

    [[nodiscard]] const Board& givens() const { return givens_; }

    /// The board holds the givens and the player's entries.
    [[nodiscard]] const Board& board() const { return board_; }

    [[nodiscard]] bool is_given(Position square) const { return givens_.at(square) != 0; }

    [[nodiscard]] bool is_finished() const { return board_.is_full(); }

    /// A value is possible if no other square of the row, column or box holds it. The values are in rising order.
    [[nodiscard]] std::vector<int> possible_values(Position square) const;

    /// The wrong entry is the first in reading order that, with those before it, leaves a solvable puzzle with no
    /// solution.
    [[nodiscard]] std::optional<Position> wrong_entry() const;

    /// An edit fills a square, or clears it with 0. A refused edit changes nothing.
    Edit edit(Position square, int value);

    /// A solution is filled in as one move. The result is false if the entries allow none.
    bool finish();

    /// The last move is taken back. The result is false if there is none.
    bool undo() { return move_between(past_, future_); }

    /// The last undone move is made again. The result is false if there is none, or another move was made since.
    bool redo() { return move_between(future_, past_); }

private:
    void move_to(const Board& next);
    bool move_between(std::deque<Board>& from, std::deque<Board>& onto);

    Board givens_;
    Board board_;
    std::deque<Board> past_;
    std::deque<Board> future_;
};

} // namespace forage::sudoku
