#include <forage/astar.hpp>
#include <forage/grid/route.hpp>
#include <forage/grid/search/prepared_map.hpp>

namespace forage::grid {
namespace {

Route search_route(const detail::PreparedMap& map, Position from, Position to, const Options& options) {
    map.check_ends(from, to);
    const auto route_of = [&](const auto& found) -> Route {
        return {static_cast<const Outcome&>(found), map.cells_of(found.path), map.cost_of(found.path),
                map.cells_of(found.partial_path)};
    };
    if (!map.is_plain) {
        return route_of(astar(detail::TerrainProblem{map.steps, map.costs, map.least_cost, from, to}, options));
    }
    constexpr auto skipped = detail::StepProblem::Detours::skipped;
    return route_of(map.steps.moves() == Moves::eight
                        ? astar(detail::JumpPointProblem{map.steps, map.jumps, from, to}, options)
                        : astar(detail::StepProblem{map.steps, from, to, skipped}, options));
}

} // namespace

Route find_route(const Map& map, Position from, Position to, Moves moves, const Options& options) {
    return search_route({map, {}, moves, Corners::never, detail::Queries::one}, from, to, options);
}

Route find_route(const CostMap& map, Position from, Position to, Moves moves, Corners corners, const Options& options) {
    return search_route({map.map(), map.cells(), moves, corners, detail::Queries::one}, from, to, options);
}

Router::Router(CostMap map, Moves moves, Corners corners)
    : map_(std::make_shared<const CostMap>(std::move(map))),
      prepared_(std::make_shared<const detail::PreparedMap>(map_->map(), map_->cells(), moves, corners,
                                                            detail::Queries::many)) {}

Route Router::find_route(Position from, Position to, const Options& options) const {
    return search_route(*prepared_, from, to, options);
}

} // namespace forage::grid
