#include "run_forage.hpp"

#include <forage/text/lines.hpp>

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <random>

namespace forage::grid {
plugin::Plugin make_plugin();
} // namespace forage::grid

using namespace forage::testing;

namespace {

Run run_grid(std::vector<std::string> words, std::string_view input = {}) {
    words.insert(words.begin(), "grid");
    return run_forage(forage::grid::make_plugin(), words, input);
}

} // namespace

TEST_CASE("every algorithm finds the only route, and proves that there is none") {
    for (const char* algorithm :
         {"jps", "astar", "dijkstra", "bfs", "bidirectional", "greedy", "weighted-astar", "beam", "anytime", "dfs"}) {
        for (const char* moves : {"4", "8"}) {
            const std::vector<std::string> words{"--from",  "0,0", "--to",        "0,2",
                                                 "--moves", moves, "--algorithm", algorithm};
            CHECK(contains(run_grid(words, ".#.\n...\n").out, "cost 4.000: 0,0 1,0 1,1 1,2 0,2\n"));
            CHECK(run_grid(words, ".#.\n#..\n").code == 1);
            std::vector<std::string> on_terrain = words;
            on_terrain.emplace_back("--costs");
            CHECK(contains(run_grid(on_terrain, "902\n345\n").out, "cost 14.000: 0,0 1,0 1,1 1,2 0,2\n"));
        }
    }
}

TEST_CASE("searches that skip detours cost what the one that takes every step does") {
    std::mt19937 random{3}; // NOLINT(cert-msc32-c,cert-msc51-cpp): the test repeats
    for (unsigned round = 0; round < 12; ++round) {
        std::string map;
        std::string scenario;
        for (unsigned cell = 0; cell < 121; ++cell) {
            const bool is_free = cell == 60 || random() % (3 + round) != 0;
            map.append(is_free ? "." : "#").append(cell % 11 == 10 ? "\n" : "");
            scenario += is_free ? fmt::format("0 m 11 11 {} {} 5 5\n", cell % 11, cell / 11) : "";
        }
        const ScratchFile file{map, ".txt"};
        const auto costs_by = [&](const char* algorithm) {
            return run_grid({file.path(), "--scenario", "-", "--algorithm", algorithm}, scenario).out;
        };
        const std::string least = costs_by("bidirectional");
        CHECK(contains(least, "cost 0.000"));
        CHECK(costs_by("astar") == least);
        CHECK(costs_by("dijkstra") == least);
    }
}

TEST_CASE("options give symbols their costs, and let a maze's route cut corners") {
    CHECK(run_grid({"--cost", "~=5", "--cost", "==0.5"}, "S~=G").out == "cost 6.500: 0,0 0,1 0,2 0,3\n");
    const std::vector<std::string> tiles{"--from", "0,0", "--to", "0,2", "--cost=-1=1", "--cost", "17=inf"};
    for (const char* level : {"-1,17,-1\n-1,-1,-1", "-1 17 -1\n-1 -1 -1", "[[-1.0, 17.0, -1.0], [-1.0, -1.0, -1.0]]"}) {
        CHECK(run_grid(tiles, level).out.starts_with("cost 4.000"));
    }
    CHECK(run_grid({"--corners", "one"}, "A#\n#B").code == 1);
    CHECK(run_grid({"--corners", "always"}, "A#\n#B").out == "cost 1.414: 0,0 1,1\n");
    CHECK(contains(run_grid({"--cost", "~=-1"}, "S~G").err, "--cost '~=-1': the cost '-1' is negative"));
    CHECK(run_grid({"data/grid/marsh.csv", "--costs", "--scenario", "-"}, "0 m 8 5 0 4 2 4").out == "cost 1.000\n");
}

TEST_CASE("--skip-rows says whether a first row that counts is a header") {
    const auto skipping = [](const char* rows) {
        return run_grid({"--costs", "--from", "0,1", "--to", "0,2", "--skip-rows", rows}, "0,1,2\n9,9,9").out;
    };
    CHECK(skipping("0") == "cost 2.000: 0,1 0,2\n");
    CHECK(skipping("1") == "cost 9.000: 0,1 0,2\n");
}

TEST_CASE("an anytime search reports its costs in steps") {
    CHECK(contains(run_grid({"--algorithm", "anytime"}, "S.G").err, "cost 2, proved the least"));
}

TEST_CASE("a scenario's answers repeat their ends") {
    CHECK(run_grid({"data/grid/yard.map", "--scenario", "-", "--json"}, "0 m 9 5 0 0 1 0 1").out ==
          R"({"status":"solved","from":[0,0],"to":[0,1],"cost":1})"
          "\n");
}

TEST_CASE("a scenario gives x before y, and lists cells only when asked") {
    const std::string row = "version 1.0\n0\tmy yard.map\t9\t5\t0\t0\t1\t0\t1\n";
    CHECK(run_grid({"data/grid/yard.map", "--scenario", "-"}, row).out == "cost 1.000\n");
    CHECK(contains(run_grid({"data/grid/yard.map", "--scenario", "-", "--paths", "--json"}, row).out, "[[0,0],[0,1]]"));
}

TEST_CASE("a scenario's length may have a decimal comma or not be finite, but is one number") {
    const std::vector<std::string> words{"data/grid/yard.map", "--scenario", "-"};
    for (const std::string length : {"", "1,5", "inf", "Infinity", "NaN"}) {
        CHECK(run_grid(words, "0 m 9 5 0 0 1 0 " + length).out == "cost 1.000\n");
    }
    for (const std::string length : {"far", "1,5,2"}) {
        CHECK(contains(run_grid(words, "0 m 9 5 0 0 1 0 " + length).err, "is not a length"));
    }
}

TEST_CASE("a scenario may come from a spreadsheet") {
    for (const char* scenario :
         {"version,1,,,,,,,\n0,my yard,9,5,0,0,1,0,1\n,,,,,,,,", "version 1;;\n0;m;9;5;0;0;1;0;1,5;",
          "\"version 1\"\n\"0\tm\t9\t5\t0\t0\t1\t0\t1\"", "# one\n0 \"my yard\" 9 5 0 0 1 0 1", "0\t\tm\t9 5 0 0 1 0",
          R"("0","a,b","9","5","0","0","1","0","1")"}) {
        CAPTURE(scenario);
        const Run run = run_grid({"data/grid/yard.map", "--scenario", "-"}, scenario);
        CHECK(run.out == "cost 1.000\n");
        CHECK(run.err.empty());
    }
}

TEST_CASE("a scenario that could be misread is refused") {
    for (const auto& [scenario, cause] :
         {std::pair{"0\tm\t9\t5\t\t0\t1\t0\t1", ":1: the start x is missing"},
          {"0 m 9 5 0 0 1 0 1 2", "'2' follows the length"},
          {"version 2\n0 m 9 5 0 0 1 0 1", ":1: the version must be 1"},
          {"0 m 9 5 0 0 1 0 1\n0 m2 9 5 0 0 1 0 1", ":2: this row is for the map 'm2', but the first is for 'm'"}}) {
        const Run run = run_grid({"data/grid/yard.map", "--scenario", "-"}, scenario);
        CHECK(run.code == 2);
        CHECK(contains(run.err, cause));
    }
}

TEST_CASE("a scenario goes on past bad rows") {
    const Run run = run_grid({"data/grid/yard.map", "--scenario", "-"},
                             "version 1\n0 m 9 5 0 0 4 0 1\n0 m 5 9 0 0 1 0 1\n0 m 9 5 0 x\n0 m 9 5 0 0 2 0 2\n");
    CHECK(run.code == 2);
    CHECK(contains(run.err, ":2: the goal at row 0, column 4 is in a wall"));
    CHECK(contains(run.err, ":3: this row is for a map 5 wide"));
    CHECK(contains(run.err, ":4: 'x' is not a start y"));
    CHECK(contains(run.out, "cost 2.000\n"));
}

TEST_CASE("a query needs ends or a scenario, not both") {
    for (const auto& [run, cause] : {std::pair{run_grid({"--from", "0,0"}, "."), "say where to go"},
                                     {run_grid({"--from", "0,0", "--scenario", "data/grid/yard.map.scen"}, "."),
                                      "--scenario holds its own ends"}}) {
        CHECK(run.code == 2);
        CHECK(contains(run.err, cause));
    }
}

TEST_CASE("the picture has the cells that the search expanded") {
    const ScratchFile file{"", ".svg"};
    REQUIRE(
        run_grid({"-", "--from", "0,0", "--to", "0,3", "--algorithm", "astar", "--svg", file.path()}, "....\n..##\n")
            .code == 0);
    const std::string svg = forage::text::read_text(file.path());
    CHECK(contains(svg, "3 cells expanded by astar"));
    CHECK(contains(svg, "M0 0.5h3\""));
    CHECK(contains(svg, "M2 1.5h2\""));
}
