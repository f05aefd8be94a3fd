#include <forage/sudoku/game.hpp>

#include <forage/sudoku/solve.hpp>

#include <fmt/core.h>

namespace forage::sudoku {

Game::Game(const Board& givens, const Board& board) : givens_{givens}, board_{board} {
    constexpr int side = 9;
    for (const int size : {board.size(), givens.size()}) {
        if (size != side) {
            throw std::invalid_argument{fmt::format("the game is played on a 9x9 board, but this is {0}x{0}", size)};
        }
    }
    for (int index = 0; index < side * side; ++index) {
        const Position square{index / side, index % side};
        if (is_given(square) && givens.at(square) != board.at(square)) {
            throw std::invalid_argument{fmt::format("the givens have {} in square {}, but the grid has {}",
                                                    givens.at(square), square_name(square), board.at(square))};
        }
    }
    detail::require_no_conflict(board);
}

std::vector<int> Game::possible_values(Position square) const {
    const Values legal = legal_values(board_, square);
    std::vector<int> values;
    for (int value = 1; value <= board_.size(); ++value) {
        if (legal[static_cast<std::size_t>(value)]) {
            values.push_back(value);
        }
    }
    return values;
}

std::optional<Position> Game::wrong_entry() const {
    if (solve(board_) || !solve(givens_)) {
        return std::nullopt;
    }
    Board trial = givens_;
    for (int index = 0; index < board_.size() * board_.size(); ++index) {
        const Position square{index / board_.size(), index % board_.size()};
        if (trial.at(square) != board_.at(square)) {
            trial.set(square, board_.at(square));
            if (!solve(trial)) {
                return square;
            }
        }
    }
    return std::nullopt;
}

Edit Game::edit(Position square, int value) {
    if (is_given(square)) {
        return Edit::read_only;
    }
    if (value < 0 || value > board_.size() ||
        (value != 0 && !legal_values(board_, square)[static_cast<std::size_t>(value)])) {
        return Edit::invalid_value;
    }
    Board next = board_;
    next.set(square, value);
    move_to(next);
    return Edit::accepted;
}

bool Game::finish() {
    const Solution solution = solve(board_);
    if (solution) {
        move_to(solution.board);
    }
    return static_cast<bool>(solution);
}

void Game::move_to(const Board& next) {
    if (next != board_) {
        if (past_.size() == max_history) {
            past_.pop_front();
        }
        past_.push_back(board_);
        future_.clear();
        board_ = next;
    }
}

bool Game::move_between(std::deque<Board>& from, std::deque<Board>& onto) {
    if (from.empty()) {
        return false;
    }
    onto.push_back(board_);
    board_ = from.back();
    from.pop_back();
    return true;
}

} // namespace forage::sudoku
