#include <forage/common/formats/map_reader.hpp>
#include <forage/grid/formats.hpp>

#include <fmt/core.h>

namespace forage::grid {

Maze::Maze(text::LineReader& lines, const SymbolCosts& symbols, std::optional<std::size_t> skip_rows)
    : source_(lines.source()), costs_(Grid<double>{}) {
    common::MapReader reader{lines, symbols, skip_rows};
    reader.advice_on_numbers = ", give it a --cost, or read costs with --costs";
    reader.advice_on_symbols = ", or give it a --cost";
    Map map = reader.read();
    if (!reader.costs.empty()) {
        costs_ = CostMap{Grid<double>{map.terrain().rows(), map.terrain().cols(), std::move(reader.costs)}};
    }
    costs_.map_ = std::move(map); // Only this knows the water.
    starts_ = std::move(reader.starts);
    goals_ = std::move(reader.goals);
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
