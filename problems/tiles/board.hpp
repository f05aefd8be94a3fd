#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>

namespace forage::tiles {

/// A board has at most this many rows or columns.
inline constexpr unsigned max_side = 5;
inline constexpr unsigned max_cells = max_side * max_side;

/// A size gives the rows and columns of a board. Cells are numbered row by row, from 0.
struct Size {
    unsigned rows = 0;
    unsigned cols = 0;

    [[nodiscard]] unsigned cells() const { return rows * cols; }
    auto operator<=>(const Size&) const = default;
};

/// Each cell holds its tile, or 0 for the blank and past the board's end.
using Cells = std::array<std::uint8_t, max_cells>;

/// A board holds each number below `size.cells()` once; any other is std::invalid_argument where it is used.
struct Board {
    Size size{};
    Cells cells{};

    bool operator==(const Board&) const = default;
};

/// The goal says where the blank is when the tiles are in order.
enum class Goal : std::uint8_t { blank_last, blank_first };

/// Returns the tiles in order.
[[nodiscard]] Cells goal_cells(Size size, Goal goal);

[[nodiscard]] bool is_solvable(const Board& board, Goal goal);

namespace detail {

/// Draws a line for each row, with a dot for the blank.
[[nodiscard]] std::string draw_cells(const Cells& tiles, Size size);

/// These return their argument, or throw std::invalid_argument.
Size checked(Size size);
Board checked(const Board& board);

/// Stands for a neighbour off the board.
inline constexpr unsigned no_cell = max_cells;

/// Each cell lists those above, left, right and below.
using Neighbours = std::array<std::array<std::uint8_t, 4>, max_cells>;

[[nodiscard]] Neighbours neighbours_in(Size size);
[[nodiscard]] unsigned steps_between(Size size, unsigned from, unsigned to);
[[nodiscard]] unsigned cell_of(const Cells& cells, unsigned tile);

} // namespace detail
} // namespace forage::tiles
