#pragma once

#include <forage/common/grid.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace forage::boggle {

struct Size {
    std::size_t rows = 0;
    std::size_t cols = 0;

    friend bool operator==(const Size&, const Size&) = default;
};

/// A board is a rectangle of tiles. A tile is one or more letters in lower case, or empty where the cell is blocked.
class Board {
public:
    /// A board has at most this many cells, blocked ones included.
    static constexpr std::size_t max_cells = 4'000'000;
    static constexpr std::size_t max_tile_letters = 16;

    /// Takes UTF-8 tiles in either case; "." and "" are blocked cells.
    /// Throws std::invalid_argument for any other tile that is not letters, and for a board with no or too many cells.
    explicit Board(Grid<std::string> tiles);

    [[nodiscard]] const Grid<std::string>& tiles() const { return tiles_; }

    /// Throws std::out_of_range if there is a `cell` and it is off the board.
    void require_cell(std::optional<Position> cell) const;

    friend bool operator==(const Board&, const Board&) = default;

private:
    Grid<std::string> tiles_;
};

} // namespace forage::boggle
