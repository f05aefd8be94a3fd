#pragma once

#include <forage/common/map.hpp>
#include <forage/grid/cost_map.hpp>
#include <forage/grid/moves.hpp>
#include <forage/options.hpp>
#include <forage/result.hpp>

#include <memory>

namespace forage::grid {

namespace detail {
struct PreparedMap;
} // namespace detail

/// A route lists every cell from start to goal. A straight step costs 1, and a diagonal one the square root of 2.
using Route = Result<Position, double>;

/// Returns a shortest route. Throws std::invalid_argument when an end is outside the map or in a wall.
Route find_route(const Map& map, Position from, Position to, Moves moves = Moves::eight, const Options& options = {});

/// Returns a cheapest route over terrain: each step's length is multiplied by the cost of the cell that it enters.
Route find_route(const CostMap& map, Position from, Position to, Moves moves = Moves::eight,
                 Corners corners = Corners::never, const Options& options = {});

/// Prepares a map for many queries. Threads may share it, each with its own `Options::workspace`.
class Router {
public:
    /// Builds the tables, in time and memory in line with the map's size.
    explicit Router(Map map, Moves moves = Moves::eight) : Router{CostMap{std::move(map)}, moves} {}
    /// Builds the tables for a map with terrain, or with another rule for corners.
    explicit Router(CostMap map, Moves moves = Moves::eight, Corners corners = Corners::never);

    /// Works as the free `find_route` does.
    Route find_route(Position from, Position to, const Options& options = {}) const;

private:
    std::shared_ptr<const CostMap> map_;
    std::shared_ptr<const detail::PreparedMap> prepared_;
};

} // namespace forage::grid
