#pragma once

// The scanner reads one line of a file, without its neighbours. The splitter and the reader both use it.

#include <forage/sudoku/formats.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace forage::sudoku::detail {

/// A line may have this many bytes, without its comment.
inline constexpr std::size_t longest_line = std::size_t{64} << 10U;

/// At most these rows are held at once. They make whole grids of any side, with or without an empty row after each.
inline constexpr std::size_t longest_block = 12'240;

/// A `row` is a grid's, or a whole 4x4 board. It may be damaged, and so may a `board`.
enum class LineKind : std::uint8_t { gap, border, title, row, board };

struct Row {
    std::string text;
    std::size_t number = 0;
    LineKind kind = LineKind::gap;
    std::string squares{}; ///< Each is `.`, 0-9, A-P, a blank for an empty cell, or the value of an entry such as `-4`.
    std::optional<text::InputError> fault{};
    bool has_dashes = false; ///< It spells an empty square `-`, `_` or `*`, outside a spreadsheet's cells.

    /// Such a row may be a grid's, or else a margin or a border.
    [[nodiscard]] bool may_be_filler() const {
        return squares.find_first_not_of(has_dashes ? " ." : " ") == std::string::npos;
    }
    [[nodiscard]] bool fits_small_board() const { return squares.size() == 16 && std::ranges::max(squares) <= '4'; }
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

/// Returns the squares of a `# givens:` line. A line that marks a later version of the saved game throws.
[[nodiscard]] std::optional<std::string_view> saved_givens(std::string_view line, std::size_t number);

/// Drops the rows of dashes, unless the other rows spell empty squares so.
void drop_borders(std::vector<Row>& rows);

/// Returns the side that most rows, perhaps damaged or with spare columns, are nearest to.
[[nodiscard]] std::size_t usual_side(std::span<const Row> rows);

/// This is `read_board`, but a negative number is the player's entry, and not an empty square.
[[nodiscard]] Board read_with_entries(std::string_view text);

/// The rest of the input is an OpenSudoku XML file. `handle` gets the givens of each `game`.
void split_open_sudoku(text::LineReader& lines, const BoardTextHandler& handle);

} // namespace forage::sudoku::detail
