#include <forage/common/formats/cells.hpp>
#include <forage/grid/formats.hpp>
#include <forage/grid/formats/parts.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

namespace forage::grid {

double detail::parse_cost(std::string_view written) {
    const auto cost = text::parse_real(written);
    if (!cost && !text::is_infinity(written)) {
        throw text::InputError(text::excerpt(written) +
                               " is not a number; write a cost or 0 for a wall, or give it a --cost");
    }
    if (cost && (*cost < 0 || *cost > CostMap::max_cost)) {
        const std::string shown = text::excerpt(written);
        throw text::InputError(
            *cost < 0 ? fmt::format("the cost {} is negative; write 0 for a wall, or give it a --cost", shown)
                      : fmt::format("the cost {} is above the limit of {}", shown, CostMap::max_cost));
    }
    return cost.value_or(0);
}

CostMap read_costs(text::LineReader& lines, const SymbolCosts& symbols, std::optional<std::size_t> skip_rows) {
    common::Cells cells = common::read_cells(lines, {symbols, detail::parse_cost}, skip_rows);
    return CostMap{Grid<double>{cells.rows, cells.cols, std::move(cells.costs)}};
}

Maze::Maze(text::LineReader& lines, const SymbolCosts& symbols, std::optional<std::size_t> skip_rows)
    : source_(lines.source()), costs_(Grid<double>{}) {
    const common::Legend legend{.symbols = symbols, .advice = ", give it a --cost, or read costs with --costs"};
    common::Cells cells = common::read_cells(lines, legend, skip_rows);
    if (!cells.costs.empty()) {
        costs_ = CostMap{Grid<double>{cells.rows, cells.cols, std::move(cells.costs)}};
    }
    costs_.map_ = Map{{cells.rows, cells.cols, std::move(cells.terrain)}}; // Only this knows the water.
    starts_ = std::move(cells.starts);
    goals_ = std::move(cells.goals);
}

Position Maze::only(const std::vector<std::size_t>& marks, const char* name, const char* letters) const {
    if (marks.empty()) {
        throw text::InputError(
            source_,
            fmt::format("the map marks no {} with {}; say where to go, with --from and --to, or with --scenario", name,
                        letters));
    }
    const Position first = costs_.map().terrain().position(marks.front());
    if (marks.size() > 1) {
        const Position second = costs_.map().terrain().position(marks[1]);
        throw text::InputError(source_, fmt::format("the map has a second {} at {},{}, after the one at {},{}; mark "
                                                    "only one, or choose with --from and --to",
                                                    name, second.row, second.col, first.row, first.col));
    }
    return first;
}

std::string draw_route(const Map& map, std::span<const Position> route) {
    const auto& terrain = map.terrain();
    const std::size_t line_length = terrain.cols() + 1;
    std::string picture(terrain.rows() * line_length, '\n');
    const auto mark = [&](Position at, char symbol) {
        if (terrain.contains(at)) {
            picture[terrain.index(at) + static_cast<std::size_t>(at.row)] = symbol;
        }
    };
    for (std::size_t cell = 0; cell < terrain.size(); ++cell) {
        const Terrain kind = terrain.cells()[cell];
        mark(terrain.position(cell), kind == Terrain::free ? '.' : kind == Terrain::water ? '~' : '#');
    }
    for (const Position at : route) {
        mark(at, at == route.front() ? 'A' : at == route.back() ? 'B' : '*');
    }
    return picture;
}

} // namespace forage::grid
