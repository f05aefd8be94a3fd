#include "targets.hpp"

#include <forage/common/formats.hpp>
#include <forage/grid/formats.hpp>
#include <forage/grid/formats/parts.hpp>

namespace forage::fuzz {
namespace {

using text::LineReader;

void read_map_or_position(std::string_view bytes) {
    const auto symbols = has_option(bytes, 0) ? grid::SymbolCosts{{"~", 5}, {"#", 0}, {"é", 0.5}} : grid::SymbolCosts{};
    accepts([&] { return parse_position(bytes); });
    accepts([&] {
        auto rows = LineReader::from_string(bytes);
        return grid::read_costs(rows, symbols);
    });
    accepts([&] {
        auto rows = LineReader::from_string(bytes);
        const grid::Maze maze{rows, symbols};
        return grid::Ends{maze.start(), maze.goal()};
    });
    auto lines = LineReader::from_string(bytes);
    static_cast<void>(read_map(lines));
}

void read_scenario(std::string_view bytes) {
    static const Map map = [] {
        auto rows = LineReader::from_string("....#....\n.##.#.##.\n..#...#..\n..#####.#\n.........\n");
        return read_map(rows);
    }();
    auto lines = LineReader::from_string(bytes);
    std::string map_name;
    while (const auto line = lines.next_nonempty()) {
        accepts([&] { return grid::detail::is_query(line->text, map_name); });
        accepts([&] { return grid::parse_scenario_row(line->text, map); });
    }
}

const Targets grid_targets{{"grid-map", read_map_or_position}, {"grid-scenario", read_scenario}};

} // namespace
} // namespace forage::fuzz
