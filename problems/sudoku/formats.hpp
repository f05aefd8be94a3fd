#pragma once

// These functions read and write boards. A file is read in two steps, so one thread can cut it up and many can parse.

#include <forage/sudoku/board.hpp>
#include <forage/text/lines.hpp>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace forage::sudoku {

/// `text` is one board of any size, as a line, a grid or a saved game's givens. docs/sudoku-formats.md has the
/// spellings. A fault throws `text::InputError`, with a line and column in `text`. Rules are not checked.
[[nodiscard]] Board read_board(std::string_view text);

struct SpeltBoard {
    Board board{};                       ///< It holds the values, whatever their spelling.
    Symbols symbols = Symbols::from_one; ///< The text spelt them in this way.
};

/// This is `read_board` for a caller that answers in the same symbols.
[[nodiscard]] SpeltBoard read_spelt_board(std::string_view text);

/// A handler takes the text of one board, which lasts for the call, and the number of its first line.
using BoardTextHandler = std::function<void(std::string_view text, std::size_t line)>;

/// The input is cut into texts for `read_board`. A faulty line or grid is a text too, and spoils no other.
/// XML that is not an OpenSudoku file, or a saved game of a later version, throws `text::InputError`.
void split_boards(text::LineReader& lines, const BoardTextHandler& handle);

/// The line has the board's squares in reading order, with no line end, and `.` when empty.
[[nodiscard]] std::string to_line(const Board& board, Symbols symbols = Symbols::from_one);

/// The grid is for people. It has one line per row, with wider spaces between boxes.
[[nodiscard]] std::string to_grid(const Board& board, Symbols symbols = Symbols::from_one);

/// The table is for a spreadsheet. It has one line per row, commas between squares and nothing in an empty one.
[[nodiscard]] std::string to_csv(const Board& board, Symbols symbols = Symbols::from_one);

} // namespace forage::sudoku
