#include <forage/grid/cost_map.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace forage::grid {
namespace {

Map walls_of(const Grid<double>& costs) {
    std::vector<Terrain> cells(costs.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const double cost = costs.cells()[cell];
        if (std::isnan(cost) || cost < 0 || cost > CostMap::max_cost) {
            const Position at = costs.position(cell);
            throw std::invalid_argument(fmt::format("the cost at row {}, column {} must be from 0 to {}, not {}",
                                                    at.row, at.col, CostMap::max_cost, cost));
        }
        cells[cell] = cost == 0 ? Terrain::wall : Terrain::free;
    }
    return Map{Grid<Terrain>{costs.rows(), costs.cols(), std::move(cells)}};
}

} // namespace

CostMap::CostMap(Grid<double> costs) : map_(walls_of(costs)) {
    if (std::ranges::any_of(costs.cells(), [](double cost) { return cost != 0 && cost != 1; })) {
        costs_ = std::move(costs);
    }
}

} // namespace forage::grid
