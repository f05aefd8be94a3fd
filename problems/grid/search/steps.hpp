#pragma once

// This file says what steps cost, and keeps those that a map allows in a byte per cell.

#include <forage/common/map.hpp>
#include <forage/grid/moves.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace forage::grid::detail {

/// A cell is known by its place in reading order.
using Cell = std::uint32_t;

/// Directions go clockwise from north, so the odd ones are diagonal.
using Direction = unsigned;
inline constexpr std::array<Position, 8> compass{
    {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}};
inline constexpr Direction north = 0;
inline constexpr Direction east = 2;
inline constexpr Direction south = 4;
inline constexpr Direction west = 6;
inline constexpr Direction no_direction = 8;

constexpr Direction turned(Direction direction, unsigned eighths) { return (direction + eighths) % 8; }

// Integers add exactly, so equal routes tie. This ratio is a convergent of the square root of 2: no fraction with a
// smaller denominator lies between the two, so it orders all routes of up to Map::max_cells steps as the root does.
inline constexpr std::int64_t straight_cost = 543'339'720;
inline constexpr std::int64_t diagonal_cost = 768'398'401;
static_assert(straight_cost > 2 * Map::max_cells);

/// Returns the cost of crossing open ground.
inline std::int64_t open_cost(Position offset, std::int64_t cost_of_diagonal) {
    const std::int64_t rows = std::abs(offset.row);
    const std::int64_t cols = std::abs(offset.col);
    return (std::max(rows, cols) * straight_cost) + (std::min(rows, cols) * (cost_of_diagonal - straight_cost));
}

class Steps {
public:
    Steps(const Map& map, Moves moves, Corners corners);

    [[nodiscard]] Moves moves() const { return moves_; }
    [[nodiscard]] std::size_t size() const { return allowed_.size(); }
    [[nodiscard]] Cell rows() const { return rows_; }
    [[nodiscard]] Cell cols() const { return cols_; }
    [[nodiscard]] Cell cell(Position at) const { return static_cast<Cell>((at.row * cols_) + at.col); }

    /// The heuristic calls this for every cell that is opened, so it multiplies in place of dividing.
    [[nodiscard]] Position position(Cell cell) const {
        const auto row = static_cast<Cell>((cell * reciprocal_) >> shift_);
        return {row, cell - (row * cols_)};
    }

    /// Returns a bit for each direction in which one can leave `cell`.
    [[nodiscard]] unsigned allowed(Cell cell) const { return allowed_[cell]; }
    [[nodiscard]] bool allows(Cell cell, Direction direction) const { return (allowed(cell) >> direction & 1U) != 0; }

    [[nodiscard]] Cell moved(Cell cell, Direction direction, Cell count = 1) const {
        return cell + (offsets_[direction] * count);
    }

private:
    void allow_steps(const Map& map, Terrain kind);
    void cut_corners(const Map& map, Corners corners);

    Moves moves_;
    Cell rows_;
    Cell cols_;
    // With these, the quotient is exact for every cell of a map (Granlund and Montgomery, 1994).
    unsigned shift_ = static_cast<unsigned>(std::bit_width(Map::max_cells) + std::bit_width(cols_));
    std::uint64_t reciprocal_ = ((std::uint64_t{1} << shift_) / std::max<Cell>(cols_, 1)) + 1;
    std::array<Cell, 8> offsets_{}; // Negative ones wrap around.
    std::vector<std::uint8_t> allowed_;
};

} // namespace forage::grid::detail
