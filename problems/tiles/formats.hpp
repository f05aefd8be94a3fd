#pragma once

#include <forage/tiles/board.hpp>

#include <optional>
#include <string_view>

namespace forage::tiles {

/// Reads `RxC`. Throws `text::InputError`.
[[nodiscard]] Size parse_size(std::string_view text);

/// Reads a board's numbers, 0 for the blank, between blanks, commas or semicolons. Rows may be marked by `/`, `;`,
/// line ends or brackets. A first line `RxC` acts as `size`, and with neither marks nor size the board is square.
/// Throws `text::InputError`.
[[nodiscard]] Board parse_board(std::string_view text, std::optional<Size> size = {});

} // namespace forage::tiles
