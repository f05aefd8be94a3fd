#pragma once

// Tokens are the numbers in a board's text, before they are known to make a board.

#include <forage/tiles/board.hpp>

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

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

} // namespace forage::tiles::detail
