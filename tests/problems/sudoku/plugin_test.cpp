#include "run_forage.hpp"
#include "samples.hpp"

#include <forage/sudoku/plugin/plugin.hpp>
#include <forage/text/lines.hpp>

#include <doctest/doctest.h>

#include <algorithm>

using namespace forage::sudoku;
using forage::testing::contains;

namespace {

forage::testing::Run run_sudoku(std::vector<std::string> words, const std::string& input = {}) {
    words.insert(words.begin(), "sudoku");
    return forage::testing::run_forage(make_plugin(), words, input);
}

// The last square of the first row can only be 9, which its column has.
const std::string unsolvable = "12345678." + std::string(71, '.') + "9";

} // namespace

TEST_CASE("solve answers an argument, a file and standard input") {
    const forage::testing::ScratchFile file{samples::rows()};
    for (const auto& run :
         {run_sudoku({samples::puzzle}), run_sudoku({"solve", file.path()}), run_sudoku({}, samples::rows())}) {
        CHECK(run.code == 0);
        CHECK(run.out == samples::solution + "\n");
    }
    CHECK(run_sudoku({"--json", samples::puzzle}).out ==
          R"({"status":"solved","solution":")" + samples::solution + "\"}\n");
    CHECK(run_sudoku({unsolvable}).code == 1);
}

TEST_CASE("count says whether it is exact") {
    const std::string input = samples::puzzle + "\n" + std::string(81, '.') + "\n" + unsolvable;
    const auto run = run_sudoku({"count", "--limit", "7"}, input);
    CHECK(run.code == 1);
    CHECK(run.out == "1\n7+\n0\n");
    CHECK(run_sudoku({"count", "--limit", "7", "--json"}, input).out ==
          "{\"status\":\"solved\",\"count\":1,\"exact\":true}\n"
          "{\"status\":\"solved\",\"count\":7,\"exact\":false}\n"
          "{\"status\":\"no_solution\",\"count\":0,\"exact\":true}\n");
    CHECK(run_sudoku({"count", "--limit", "1", samples::puzzle}).out == "1+\n");
    const auto zero = run_sudoku({"count", "--limit", "0", samples::puzzle});
    CHECK(zero.code == 2);
    CHECK(contains(zero.err, "--limit"));
    CHECK(run_sudoku({"count", "--max-expansions", "50", std::string(81, '.')}).code == 3);
}

TEST_CASE("a batch goes on past bad entries, and names their lines") {
    const std::string bad_grid = samples::rows(0, 2) + "\n1234z6789\n" + samples::rows(3, 6);
    const auto run =
        run_sudoku({}, samples::puzzle + "\n77" + std::string(79, '.') + "\n" + bad_grid + samples::puzzle);
    CHECK(run.code == 2);
    CHECK(std::ranges::count(run.out, '\n') == 4);
    CHECK(run.out.ends_with(samples::solution + "\n"));
    CHECK(contains(run.err, ":2: squares A1 and B1 both hold 7"));
    CHECK(contains(run.err, ":6:5: 'z' is not a square"));
}

TEST_CASE("a mistyped puzzle is told from a missing file") {
    CHECK(contains(run_sudoku({samples::puzzle.substr(1)}).err, "this line has 80"));
    CHECK_FALSE(contains(run_sudoku({"puzzles-2024-01-31.txt"}).err, "square"));
}

TEST_CASE("a picture sets givens apart, and that of a new puzzle hides its solution") {
    const forage::testing::ScratchFile file{"", ".svg"};
    REQUIRE(forage::testing::run_forage(make_plugin(), {"sudoku", ".234341221434321", "--svg", file.path()}).code == 0);
    const std::string blue_one = R"(#1d63c9" text-anchor="middle">1<)";
    CHECK(contains(forage::text::read_text(file.path()), blue_one));
    CHECK(contains(forage::text::read_text(file.path()), R"("bold">2<)"));
    REQUIRE(
        forage::testing::run_forage(make_plugin(), {"sudoku", "generate", "--seed", "1", "--svg", file.path()}).code ==
        0);
    CHECK(contains(forage::text::read_text(file.path()), "A Sudoku puzzle"));
    CHECK_FALSE(contains(forage::text::read_text(file.path()), "#1d63c9"));
}

TEST_CASE("a conflict is named in the symbols of its puzzle") {
    CHECK(contains(run_sudoku({"AA" + std::string(254, '.')}).err, "both hold A (10),"));
    CHECK(contains(run_sudoku({"00" + std::string(254, '.')}).err, "both hold 0,"));
    CHECK(contains(run_sudoku({"PP" + std::string(254, '.')}).err, "both hold P,"));
}

TEST_CASE("--format writes a solution that reads back") {
    for (const auto& [format, lines] : {std::pair{"line", 1}, {"grid", 9}, {"csv", 9}}) {
        const auto run = run_sudoku({"--format", format, samples::puzzle});
        CHECK(std::ranges::count(run.out, '\n') >= lines);
        CHECK(contains(run.out, ",") == (format == std::string_view{"csv"}));
        CHECK(run_sudoku({}, run.out).out == samples::solution + "\n");
    }
}

TEST_CASE("--algorithm bfs fills one square a step") {
    const auto run = run_sudoku({samples::puzzle, "--algorithm", "bfs", "--json"});
    CHECK(contains(run.out, samples::solution));
    CHECK(run_sudoku({unsolvable, "--algorithm", "bfs"}).code == 1);
    CHECK(contains(run_sudoku({"77" + std::string(79, '.'), "--algorithm", "bfs"}).err, "A1 and B1"));
}

TEST_CASE("a replay starts at the givens, and holds the solution that was printed") {
    const forage::testing::ScratchFile page{"", ".html"};
    const std::string printed = run_sudoku({"1" + std::string(15, '.'), "--replay", page.path()}).out;
    CHECK(contains(page.content(), R"(1...\n....\n....\n....)"));
    CHECK(contains(page.content(), printed.substr(0, 4) + "\\n" + printed.substr(4, 4) + "\\n" + printed.substr(8, 4)));
}
