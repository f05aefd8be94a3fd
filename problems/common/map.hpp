#pragma once

#include <forage/common/grid.hpp>
#include <forage/common/position.hpp>

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <utility>

namespace forage {

/// One can stand on a free cell or in water, but cannot step from one to the other.
enum class Terrain : std::uint8_t { wall, free, water };

/// A map is a rectangle of free cells and walls. All that lies outside it is wall.
class Map {
public:
    /// A map may have at most this many cells.
    static constexpr std::size_t max_cells = std::size_t{1} << 28U;

    /// Throws std::length_error for more than `max_cells`.
    explicit Map(Grid<Terrain> terrain) : terrain_(std::move(terrain)) {
        if (terrain_.size() > max_cells) {
            throw std::length_error("the map is too large");
        }
    }

    /// Returns the cells, with their size and numbering.
    [[nodiscard]] const Grid<Terrain>& terrain() const { return terrain_; }

    /// Tells whether one can stand at `at`.
    [[nodiscard]] bool is_free(Position at) const { return terrain_.contains(at) && terrain_[at] != Terrain::wall; }

    /// Throws std::invalid_argument, which calls the cell `name`, unless it is free.
    void require_free(Position at, const char* name) const;

    /// Tells whether one can move from a free cell by one of `neighbour_offsets`. A diagonal needs both cells beside it
    /// free, or water if the step is in water.
    [[nodiscard]] bool can_step(Position from, Position offset) const {
        const Position to = from + offset;
        const Terrain own = terrain_[from];
        return terrain_.contains(to) && terrain_[to] == own && terrain_[{from.row, to.col}] == own &&
               terrain_[{to.row, from.col}] == own;
    }

private:
    Grid<Terrain> terrain_;
};

} // namespace forage
