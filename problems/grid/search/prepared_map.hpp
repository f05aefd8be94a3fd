#pragma once

// The searches of one map share these tables. This header is private to the library.

#include <forage/grid/search/terrain_problem.hpp>

#include <cmath>
#include <numbers>

namespace forage::grid::detail {

enum class Queries : std::uint8_t { one, many };

struct PreparedMap {
    /// The map and its costs must outlive this object. Without costs, every free cell costs 1.
    PreparedMap(const Map& its_map, std::span<const double> its_costs, Moves moves, Corners corners, Queries queries)
        : map(&its_map), costs(its_costs), steps(its_map, moves, corners),
          is_plain(costs.empty() && (moves == Moves::four || corners == Corners::never)) {
        if (is_plain && moves == Moves::eight) {
            using Jumps = JumpPointProblem::Jumps;
            jumps = queries == Queries::many && JumpTable::suits(steps) ? Jumps{JumpTable{steps}}
                                                                        : Jumps{JumpScanner{steps}};
        } else if (!costs.empty()) {
            least_cost = std::ranges::min(costs, {}, [](double cost) { return cost == 0 ? HUGE_VAL : cost; });
        }
    }

    /// Throws std::invalid_argument unless both ends are free cells.
    void check_ends(Position from, Position to) const {
        map->require_free(from, "start");
        map->require_free(to, "goal");
    }

    /// Returns the cost of a route through these places, each leg of which takes its diagonal steps first.
    [[nodiscard]] double cost_of(std::span<const Place> places) const {
        double straight = 0;
        double slanted = 0;
        for (std::size_t leg = 1; leg < places.size(); ++leg) {
            const Position end = steps.position(places[leg].cell());
            const Position way = end - steps.position(places[leg - 1].cell());
            const double cost = costs.empty() ? 1 : costs[places[leg].cell()];
            straight += cost * static_cast<double>(std::abs(std::abs(way.row) - std::abs(way.col)));
            slanted += cost * static_cast<double>(std::min(std::abs(way.row), std::abs(way.col)));
        }
        return straight + (slanted * std::numbers::sqrt2);
    }

    [[nodiscard]] std::vector<Position> cells_of(std::span<const Place> places) const {
        const auto sign = [](std::int64_t value) { return std::clamp<std::int64_t>(value, -1, 1); };
        std::vector<Position> cells;
        for (const Place place : places) {
            const Position end = steps.position(place.cell());
            if (cells.empty()) {
                cells.push_back(end);
            }
            for (Position at = cells.back(); at != end;) {
                const Position way = end - at;
                at = at + Position{sign(way.row), sign(way.col)};
                cells.push_back(at);
            }
        }
        return cells;
    }

    const Map* map;
    std::span<const double> costs;
    Steps steps;
    bool is_plain; ///< Every free cell costs 1, and no corner is cut. Otherwise only `TerrainProblem` is valid.
    JumpPointProblem::Jumps jumps; ///< It is empty unless the map is plain and has eight moves.
    double least_cost = 1;
};

} // namespace forage::grid::detail
