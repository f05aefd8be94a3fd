#include "oracle.hpp"
#include "run_forage.hpp"
#include "samples.hpp"

#include <forage/sudoku/plugin/plugin.hpp>
#include <forage/sudoku/sudoku.hpp>
#include <forage/text/lines.hpp>

#include <doctest/doctest.h>

#include <algorithm>

using namespace forage::sudoku;
using forage::testing::contains;
using forage::testing::fails_with;

namespace {

forage::testing::Run run_tool(std::vector<std::string> words, const std::string& input = {}) {
    words.insert(words.begin(), "sudoku");
    return forage::testing::run_forage(make_plugin(), words, input);
}

int occurrences(const std::string& text, std::string_view part) {
    int found = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++found;
    }
    return found;
}

} // namespace

TEST_CASE("check agrees with plain backtracking, and suspects each given that bars a solution") {
    std::mt19937 random{4};
    std::array<int, 3> seen{};
    for (int turn = 0; turn < 40; ++turn) {
        Board board = oracle::random_puzzle(42, random);
        oracle::add_random_given(board, random);
        const auto solutions = oracle::solutions(board, 2);
        ++seen.at(solutions.size());
        std::vector<forage::Position> suspects;
        for (int square = 0; square < 81 && solutions.empty(); ++square) {
            Board fewer = board;
            fewer.set({square / 9, square % 9}, 0);
            if (!oracle::solutions(fewer, 1).empty()) {
                suspects.push_back({square / 9, square % 9});
            }
        }
        const Diagnosis diagnosis = check(board);
        CHECK(static_cast<bool>(diagnosis) == !solutions.empty());
        CHECK((diagnosis.unique == (solutions.size() == 1) && diagnosis.unique == diagnosis.difficulty.has_value()));
        CHECK((diagnosis.suspects == suspects));
        CHECK((diagnosis.differences.size() >= 4) == (solutions.size() == 2));
        CHECK(std::ranges::all_of(diagnosis.differences, [&](auto square) { return board.at(square) == 0; }));
    }
    CHECK(std::ranges::min(seen) > 0);
}

TEST_CASE("check and hint answer on the command line") {
    CHECK(run_tool({"check", samples::puzzle}).out == "one solution; difficulty: medium\n");
    CHECK(run_tool({"check", ".2.4.4.221434321"}).out ==
          "several solutions; two of them differ in A1, C1, A2 and C2\n");
    CHECK(run_tool({"check", "--json", "123............4"}).out ==
          "{\"status\":\"no_solution\",\"suspects\":[[0,0],[0,1],[0,2],[3,3]]}\n");
    const auto run = run_tool({"hint", "--json", samples::puzzle});
    CHECK((occurrences(run.out, "\"technique\"") == 1 && !contains(run.out, "solution")));
    CHECK(contains(run_tool({"hint", samples::solution}).out, "filled already"));
    CHECK(contains(run_tool({"hint", ".BCDEFGHIJKLMNOP" + std::string(240, '.')}).err, "several solutions"));
}

TEST_CASE("a puzzle has exactly the givens asked for, with its difficulty and symmetry") {
    for (const int givens : {28, 37, 52}) {
        for (const Symmetry symmetry : {Symmetry::none, Symmetry::rotate180, Symmetry::rotate90}) {
            for (const Difficulty level : {Difficulty::easy, Difficulty::hard}) {
                const Generated made =
                    generate({.seed = 1, .difficulty = level, .symmetry = symmetry, .givens = givens});
                const auto values = made.puzzle.values();
                CHECK(81 - std::ranges::count(values, 0) == givens);
                CHECK(oracle::solutions(made.puzzle, 2) == std::vector{made.solution});
                CHECK(rate(made.puzzle) == level);
                const auto alike = [](int one, int other) { return (one == 0) == (other == 0); };
                CHECK((symmetry == Symmetry::none || std::equal(values.begin(), values.end(), values.rbegin(), alike)));
            }
        }
    }
}

TEST_CASE("a number of givens that is out of reach is refused") {
    CHECK(fails_with(run_tool({"generate", "--givens", "16"}), "fewer than 17"));
    CHECK(fails_with(run_tool({"generate", "--givens", "18"}), "ask for at least"));
    CHECK(fails_with(run_tool({"generate", "--givens", "70", "--difficulty", "hard"}), "ask for at most"));
    CHECK(fails_with(run_tool({"generate", "--givens", "38", "--symmetry", "rotate90"}), "37 or 40"));
    CHECK_THROWS_AS((void)generate({.givens = 81}), std::invalid_argument);
}

TEST_CASE("a booklet has each good puzzle, keeps its title as text, and names the lines of the rest") {
    const forage::testing::ScratchFile book{"", ".html"};
    const std::string good = samples::puzzle + "\n";
    const auto run =
        run_tool({"print", "--out", book.path(), "--per-page", "2", "--solutions", "--title", "<svg> & co"},
                 good + std::string(81, '.') + "\n" + good + good);
    CHECK(fails_with(run, ":2: this puzzle has several solutions"));
    const std::string html = forage::text::read_text(book.path());
    CHECK((occurrences(html, "<svg") == 6 && occurrences(html, "<section>") == 3));
    CHECK((contains(html, "&lt;svg&gt; &amp; co") && contains(html, "Solution 3")));

    REQUIRE(run_tool({"print", "--out", book.path()}, good).code == 0);
    CHECK_FALSE(contains(forage::text::read_text(book.path()), "solved"));
    const forage::testing::ScratchFile puzzles{good};
    CHECK(fails_with(run_tool({"print", "--out", puzzles.path()}, good), "--force"));
}
