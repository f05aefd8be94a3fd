#pragma once

// The searches of one map share these tables. This header is private to the library.

#include <forage/grid/cost_map.hpp>
#include <forage/grid/search/problem.hpp>
#include <forage/grid/search/terrain_problem.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace forage::grid::detail {

enum class Queries : std::uint8_t { one, many };

struct PreparedMap {
    PreparedMap(CostMap its_costs, Moves moves, Corners corners, Queries queries);

    /// Throws std::invalid_argument unless both ends are free cells.
    void check_ends(Position from, Position to) const;

    /// These give the cost and the cells of a route through these places, each leg of which takes its diagonal steps
    /// first.
    [[nodiscard]] double cost_of(std::span<const Place> places) const;
    [[nodiscard]] std::vector<Position> cells_of(std::span<const Place> places) const;

    CostMap costs;
    Steps steps;
    bool is_plain; ///< Every free cell costs 1, and no corner is cut. Otherwise only `TerrainProblem` is valid.
    JumpPointProblem::Jumps jumps; ///< It is empty unless the map is plain and has eight moves.
    double least_cost = 1;
};

} // namespace forage::grid::detail
