#pragma once

#include <forage/sudoku/game.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace forage::sudoku {

inline constexpr std::size_t max_game_bytes = std::size_t{64} << 20U;

/// A saved game is nine lines of nine digits, then `# givens: ` and 81 more. The history is not kept.
[[nodiscard]] std::string to_saved_game(const Game& game);

struct OpenedGame {
    Game game;                    ///< This is the game that `index` picked.
    std::size_t puzzle_count = 1; ///< The text holds this many puzzles.
};

/// The text is a saved game, a grid whose entries are negative numbers, or any text for `split_boards`. `index` picks
/// the puzzle. A fault throws `text::InputError`, and so does a board that breaks a rule or is not 9x9.
[[nodiscard]] OpenedGame read_game(std::string_view text, std::size_t index = 0);

} // namespace forage::sudoku
