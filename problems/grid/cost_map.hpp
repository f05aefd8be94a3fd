#pragma once

#include <forage/common/map.hpp>

#include <span>
#include <utility>

namespace forage::grid {

/// A cost map gives each cell a number. A step costs its length times the number of the cell that it enters.
class CostMap {
public:
    /// No cell may cost more, so that the cost of every route is finite.
    static constexpr double max_cost = 1e100;

    /// Gives every free cell the cost 1.
    explicit CostMap(Map map) : map_(std::move(map)) {}

    /// Takes 0 for a wall. Throws std::invalid_argument, which names the cell, for a cost outside 0 to `max_cost`.
    explicit CostMap(Grid<double> costs);

    [[nodiscard]] const Map& map() const { return map_; }

    /// Tells whether every free cell costs 1.
    [[nodiscard]] bool is_plain() const { return costs_.size() == 0; }

    /// Returns the costs in reading order, or none if the map is plain.
    [[nodiscard]] std::span<const double> cells() const { return costs_.cells(); }

    /// Returns the cost of a cell, which is 0 in a wall and outside the map.
    [[nodiscard]] double cost(Position at) const { return !map_.is_free(at) ? 0 : is_plain() ? 1 : costs_[at]; }

private:
    friend class Maze;

    Map map_;
    Grid<double> costs_;
};

} // namespace forage::grid
