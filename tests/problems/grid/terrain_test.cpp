#include <forage/grid/grid.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <map>
#include <random>
#include <set>

using namespace forage;
using namespace forage::grid;

namespace {

/// Returns 0 for a step that is not allowed.
double terrain_step(const Grid<double>& costs, Moves moves, Corners corners, Position from, Position to) {
    const auto cost = [&](Position at) { return costs.contains(at) ? costs[at] : 0; };
    if (from.row == to.row || from.col == to.col) {
        return cost(to);
    }
    const int walls = (cost({from.row, to.col}) == 0 ? 1 : 0) + (cost({to.row, from.col}) == 0 ? 1 : 0);
    return moves == Moves::eight && walls <= static_cast<int>(corners) ? std::hypot(1, 1) * cost(to) : 0;
}

std::map<Position, double> plain_dijkstra(const Grid<double>& costs, Moves moves, Corners corners, Position start) {
    std::map<Position, double> best;
    for (std::set<std::pair<double, Position>> open{{0, start}}; !open.empty();) {
        const auto [cost, at] = *open.begin();
        open.erase(open.begin());
        if (!best.emplace(at, cost).second) {
            continue;
        }
        for (const Position offset : neighbour_offsets) {
            if (const double step = terrain_step(costs, moves, corners, at, at + offset); step != 0) {
                open.emplace(cost + step, at + offset);
            }
        }
    }
    return best;
}

CostMap costs_in(std::string_view written) {
    auto lines = text::LineReader::from_string(written, "map");
    return read_costs(lines);
}

Maze maze_in(std::string_view written, const SymbolCosts& symbols = {}) {
    auto lines = text::LineReader::from_string(written, "map");
    return Maze{lines, symbols};
}

} // namespace

TEST_CASE("routes over random terrain cost what a plain Dijkstra finds") {
    std::mt19937 random{11}; // NOLINT(cert-msc32-c,cert-msc51-cpp): the test repeats
    constexpr std::array numbers{0.0, 1.0, 1.0, 0.0, 0.1, 2.0, 7.5, 1e9};
    for (unsigned round = 0; round < 150; ++round) {
        Grid<double> costs{1 + (random() % 9), 1 + (random() % 12)};
        for (std::size_t cell = 0; cell < costs.size(); ++cell) {
            costs[costs.position(cell)] = numbers[random() % (round % 4 == 0 ? 3 : numbers.size())];
        }
        const Position from = costs.position(random() % costs.size());
        costs[from] = 1;
        const auto corners = static_cast<Corners>(round % 3);
        const Moves moves = round % 7 == 0 ? Moves::four : Moves::eight;
        const CostMap map{costs};
        const Router router{map, moves, corners};
        const auto best = plain_dijkstra(costs, moves, corners, from);
        for (int query = 0; query < 8; ++query) {
            const Position to = costs.position(random() % costs.size());
            if (costs[to] == 0) {
                continue;
            }
            const Route route =
                query % 2 == 0 ? router.find_route(from, to) : find_route(map, from, to, moves, corners);
            REQUIRE(static_cast<bool>(route) == best.contains(to));
            double walked = 0;
            for (std::size_t leg = 1; leg < route.path.size(); ++leg) {
                walked += terrain_step(costs, moves, corners, route.path[leg - 1], route.path[leg]);
            }
            CHECK(walked == doctest::Approx(route ? best.at(to) : 0).epsilon(1e-12));
            CHECK(route.cost == doctest::Approx(walked).epsilon(1e-12));
        }
    }
}

TEST_CASE("a table of costs may be saved in many ways") {
    for (const char* written : {"1,0.5\n0,12", "1;0,5;\r\n0;12;\r\n", " 1\t0.5\n 0\t12", "[[1, 0.5], [0, 12]]",
                                "# level one\n1.0e+00 5e-1\n0 1.2e1", ",0,1\n0,1,0.5\n1,0,12", "V1,V2\n1,.5\n0,12",
                                "Level one\n\n1,0.5\ninf,12", "1;0,500\n0;12,000", "|a|b|\n|-|-|\n|1|0.5|\n|0|12|",
                                "\"\",\"V1\",\"V2\"\n\"1\",1,0.5\n\"2\",0,12"}) {
        CAPTURE(written);
        const CostMap map = costs_in(written);
        CHECK(map.map().terrain().size() == 4);
        CHECK(std::array{map.cost({0, 0}), map.cost({0, 1}), map.cost({1, 0}), map.cost({1, 1})} ==
              std::array{1.0, 0.5, 0.0, 12.0});
    }
    CHECK(costs_in("19\n03").cost({0, 1}) == 9);
    CHECK(costs_in("0.5\n3").cost({1, 0}) == 3);
}

TEST_CASE("a bad cost is refused with its place") {
    for (const auto& bad : {std::pair{"1,1\n1,-2", "map:2:3: the cost '-2' is negative"},
                            {"1,1\n1,x", "map:2:3: 'x' is not a number"},
                            {"11\n1x", "map:2:2: 'x' is not"},
                            {"nan,1", "map:1:1: 'nan' is not"},
                            {",1\n1,1", "map:1:1: '' is not"},
                            {"1;1,000\n1;1", "may be decimal or group thousands"},
                            {"0,1,2\n9,9,9", "map:1:1: a first row that counts from 0 may be a header"},
                            {"1,2\n34", "map:2: this row has 1 cells"},
                            {"T11\n111", "does not fit the header"},
                            {"T,T\n1,1", "'T' is not a number"},
                            {"a b\nx 1 2", "does not fit the header"},
                            {"1 1 1\n# 1 1", "map:2: this may be a comment or a row"},
                            {"###\n111", "map:1: this may be a comment or a row"},
                            {"1 1e200", "above the limit"}}) {
        CHECK_THROWS_WITH_AS(costs_in(bad.first), doctest::Contains(bad.second), text::InputError);
    }
    CHECK_THROWS_WITH(CostMap(Grid<double>{{1, -1}}), doctest::Contains("row 0, column 1"));
}

TEST_CASE("a maze marks its ends, however it is drawn") {
    for (const char* written :
         {"# ###\n#A#B\n#   #", "#.###\n#S#G.\n#...#", "+ --+\r\n|s|e \r\n|   |\r\n", "┌ ┬─┐\n│S█E\n│   │",
          "1 0 1 1 1\n1 S 1 G 0\n1 0 0 0 1", "['# ###', '#A#B ', '#   #']"}) {
        CAPTURE(written);
        const Maze maze = maze_in(written);
        CHECK(draw_route(maze.costs().map(), std::array{maze.start(), maze.goal()}) == "#.###\n#A#B.\n#...#\n");
    }
    CHECK_THROWS_WITH((void)maze_in("#S #\n# A#").start(), doctest::Contains("map: the map has a second start at 1,2"));
    CHECK_THROWS_WITH((void)maze_in("S.").goal(), doctest::Contains("marks no goal"));
    CHECK_THROWS_WITH(maze_in("## #\n#?"), doctest::Contains("map:2:2: '?' is not a map cell"));
    CHECK_THROWS_WITH(maze_in(". # .\n. ."), doctest::Contains("map:2: this row has 2 cells"));
}

TEST_CASE("blanks are the floor, or part the cells, or are refused") {
    for (const auto& [written, cells] : {std::pair{". # #\n. . .", ".##\n...\n"},
                                         {".## \n\n...", ".##\n...\n"},
                                         {" 0 1\t1\n 0 0 0", ".##\n...\n"},
                                         {"0.0 1.0\n0.0 0.0", ".#\n..\n"},
                                         {"s,o,t\n.,.,g", ".##\n...\n"},
                                         {"| . |\n| . |", "#.#\n#.#\n"},
                                         {"S   G", ".....\n"},
                                         {"\nS#G\n\n###\n\n", ".#.\n...\n###\n"},
                                         {"   \nS#G", "...\n.#.\n"},
                                         {"#. #\n\n####", "#..#\n....\n####\n"}}) {
        CHECK(draw_route(maze_in(written).costs().map(), {}) == cells);
    }
    CHECK_THROWS_WITH(maze_in("S # G\n# # #"), doctest::Contains("map:1: the blanks may be floor or may part"));
    CHECK_THROWS_WITH(maze_in("  .#.\n  ..."), doctest::Contains("floor or a margin"));
}

TEST_CASE("Moving AI's water leads to water, as the one free ground of its own map would") {
    std::mt19937 random{5}; // NOLINT(cert-msc32-c,cert-msc51-cpp): the test repeats
    for (unsigned round = 0; round < 60; ++round) {
        std::string written = "height 6\nwidth 7\nmap";
        for (int cell = 0; cell < 42; ++cell) {
            written.append(cell % 7 == 0 ? "\n" : "").push_back(cell == 0 ? 'W' : "WWWW.@"[random() % 6]);
        }
        const CostMap map = maze_in(written, round % 2 == 0 ? SymbolCosts{} : SymbolCosts{{".", 3}}).costs();
        Grid<double> water{6, 7};
        for (std::size_t cell = 0; cell < water.size(); ++cell) {
            water[water.position(cell)] = map.map().terrain().cells()[cell] == Terrain::water ? 1 : 0;
        }
        const auto corners = static_cast<Corners>(round % 3);
        const auto best = plain_dijkstra(water, Moves::eight, corners, {0, 0});
        const Router router{map, Moves::eight, corners};
        for (std::size_t cell = 0; cell < water.size(); ++cell) {
            if (const Position to = water.position(cell); map.cost(to) != 0) {
                const Route route = router.find_route({0, 0}, to);
                CHECK((route ? route.cost : -1) == doctest::Approx(best.contains(to) ? best.at(to) : -1));
            }
        }
    }
    CHECK(maze_in("W.").costs().cost({0, 0}) == 0);
}

TEST_CASE("a symbol may have any cost") {
    const CostMap map = maze_in("≈T.x", {{"≈", 5}, {"T", 0.5}, {"x", 0}}).costs();
    CHECK(std::array{map.cost({0, 0}), map.cost({0, 1}), map.cost({0, 2}), map.cost({0, 3})} ==
          std::array{5.0, 0.5, 1.0, 0.0});
}
