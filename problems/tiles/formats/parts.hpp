#pragma once

// The command cuts a file into boards, each on one line or with a line per row. This header is private to the library.

#include <forage/text/lines.hpp>
#include <forage/tiles/board.hpp>

namespace forage::tiles::detail {

struct TileToken {
    unsigned number;
    std::size_t offset;
    bool starts_row;
};

/// Throws text::InputError for a word that is no tile, and past the limits of a board.
[[nodiscard]] std::vector<TileToken> read_tiles(std::string_view text, std::size_t start = 0);

/// Reads `RxC`, perhaps with blanks, quotes or a spreadsheet's empty cells around it.
[[nodiscard]] std::optional<Size> size_from(std::string_view text);

/// Holds the text of one board, for `parse_board`.
struct BoardText {
    std::string text;
    std::size_t line = 0;
    std::string fault{}; ///< It says why the lines make no board, if they do not.
};

/// Returns the next board, or nothing at the end. It reads past a line only if that could be a board's size or first
/// row.
[[nodiscard]] std::optional<BoardText> next_board(text::LineReader& lines, std::optional<Size> size);

} // namespace forage::tiles::detail
