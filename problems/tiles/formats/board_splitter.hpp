#pragma once

// Cuts a file into boards, each on one line or with a line per row.

#include <forage/text/lines.hpp>
#include <forage/tiles/board.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace forage::tiles::detail {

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
