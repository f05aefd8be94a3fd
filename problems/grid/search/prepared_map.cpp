#include <forage/grid/search/prepared_map.hpp>

#include <cmath>
#include <numbers>

namespace forage::grid::detail {

PreparedMap::PreparedMap(CostMap its_costs, Moves moves, Corners corners, Queries queries)
    : costs(std::move(its_costs)), steps(costs.map(), moves, corners),
      is_plain(costs.is_plain() && (moves == Moves::four || corners == Corners::never)) {
    if (is_plain && moves == Moves::eight) {
        using Jumps = JumpPointProblem::Jumps;
        jumps =
            queries == Queries::many && JumpTable::suits(steps) ? Jumps{JumpTable{steps}} : Jumps{JumpScanner{steps}};
    } else if (!costs.is_plain()) {
        least_cost = std::ranges::min(costs.cells(), {}, [](double cost) { return cost == 0 ? HUGE_VAL : cost; });
    }
}

void PreparedMap::check_ends(Position from, Position to) const {
    costs.map().require_free(from, "start");
    costs.map().require_free(to, "goal");
}

double PreparedMap::cost_of(std::span<const Place> places) const {
    double straight = 0;
    double slanted = 0;
    for (std::size_t leg = 1; leg < places.size(); ++leg) {
        const Position end = steps.position(places[leg].cell());
        const Position way = end - steps.position(places[leg - 1].cell());
        const double cost = costs.is_plain() ? 1 : costs.cost(end);
        straight += cost * static_cast<double>(std::abs(std::abs(way.row) - std::abs(way.col)));
        slanted += cost * static_cast<double>(std::min(std::abs(way.row), std::abs(way.col)));
    }
    return straight + (slanted * std::numbers::sqrt2);
}

std::vector<Position> PreparedMap::cells_of(std::span<const Place> places) const {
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

} // namespace forage::grid::detail
