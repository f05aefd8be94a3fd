#pragma once

// The splitter and the reader share these. The scanner reads one line of a file, without its neighbours.

#include <forage/sudoku/formats.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

namespace forage::sudoku::detail {

/// A line may have this many bytes, without its comment.
inline constexpr std::size_t longest_line = std::size_t{64} << 10U;

/// At most these rows are held at once. They make whole grids of any side, with or without an empty row after each.
inline constexpr std::size_t longest_block = 12'240;

enum class LineKind : std::uint8_t {
    gap,    ///< blanks or a comment
    border, ///< a drawn line
    title,  ///< words, or a date
    row,    ///< of a grid, perhaps damaged; or a whole 4x4 board
    board,  ///< a whole board, perhaps damaged
};

struct Row {
    std::string text;
    std::size_t number = 0;
    LineKind kind = LineKind::gap;
    std::string squares{}; ///< Each is `.`, 0-9, A-P, or a blank for a spreadsheet's empty cell.
    std::optional<text::InputError> fault{};
    bool has_cells = false;  ///< It is a spreadsheet's row, and so no border.
    bool has_dashes = false; ///< It is not, and spells an empty square `-`, `_` or `*`.

    /// Such a row may be a grid's, or else a margin or a border.
    [[nodiscard]] bool may_be_filler() const {
        return squares.find_first_not_of(has_dashes ? " ." : " ") == std::string::npos;
    }
    /// Its sixteen squares could be a whole 4x4 board.
    [[nodiscard]] bool fits_small_board() const {
        return squares.size() == 16 && squares.find_first_not_of(" .01234") == std::string::npos;
    }
};

/// This is the usual line of a large batch, so the loop is one that the compiler vectorises.
inline bool read_bare_line(std::string_view line, std::array<std::uint8_t, 81>& values) {
    if (line.size() != values.size()) {
        return false;
    }
    std::uint8_t largest = 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = line[index] == '.' ? 0 : static_cast<std::uint8_t>(line[index] - '0');
        largest = std::max(largest, values[index]);
    }
    return largest <= 9;
}

[[nodiscard]] Row scan_line(std::string_view line, std::size_t number = 1);

/// Returns the side that most rows, perhaps damaged or with spare columns, are nearest to.
[[nodiscard]] std::size_t usual_side(std::span<const Row> rows);

/// Rows of dashes are borders in a grid that spells its empty squares otherwise.
void drop_borders(std::vector<Row>& rows);

/// Some sections of an `.sdk` file hold progress, not a puzzle.
[[nodiscard]] bool starts_progress_section(std::string_view line);

/// Returns the squares of a saved game's `# givens:` line. A count or words there are only a comment. A line that marks
/// a saved game of a later version throws `text::InputError`.
[[nodiscard]] std::optional<std::string_view> saved_givens(std::string_view line, std::size_t number);

/// The rest of the input is an OpenSudoku XML file. `handle` gets the `data` of each `game`.
void split_open_sudoku(text::LineReader& lines, const BoardTextHandler& handle);

/// The app exports a game as `version: N` and some fields for each square. The result is its givens, or nothing for
/// any other text. Damage throws `text::InputError`.
[[nodiscard]] std::optional<Board> read_open_sudoku_cells(std::string_view data);

} // namespace forage::sudoku::detail
