#include "oracle.hpp"

#include <forage/bfs.hpp>
#include <forage/enumerate.hpp>
#include <forage/sudoku/search/puzzle.hpp>
#include <forage/sudoku/sudoku.hpp>

#include <doctest/doctest.h>

#include <algorithm>

using namespace forage::sudoku;
using detail::Puzzle;
using detail::State;
using detail::Verdict;
using forage::Status;

namespace {

/// Boards from nearly empty to full; every other one has an added given, and often no solution.
std::vector<Board> varied_boards(std::size_t fewest_givens, std::size_t how_many) {
    std::mt19937 random{7};
    std::vector<Board> boards;
    for (std::size_t index = 0; index < how_many; ++index) {
        const std::size_t spread = index % 8 == 0 ? 82 - fewest_givens : 12;
        boards.push_back(oracle::random_puzzle(fewest_givens + (random() % spread), random));
        if (index % 2 == 1) {
            oracle::add_random_given(boards.back(), random);
        }
    }
    return boards;
}

std::vector<std::string> sorted_lines(const std::vector<Board>& boards) {
    std::vector<std::string> lines(boards.size());
    std::ranges::transform(boards, lines.begin(), [](const Board& board) { return to_line(board); });
    std::ranges::sort(lines);
    return lines;
}

/// The first states of a depth-first walk.
std::vector<State> first_states(const Puzzle& puzzle) {
    std::vector<State> states{puzzle.start()};
    struct Recorder {
        std::vector<State>* states;
        void on_expand(const State& state) const { states->push_back(state); }
    };
    forage::Options options;
    options.max_expansions = 150;
    const auto walk = forage::enumerate_goals(puzzle, [](const State&) { return true; }, options, Recorder{&states});
    CHECK(states.size() == walk.stats.expanded + 1);
    return states;
}

} // namespace

TEST_CASE("solve and count agree with plain backtracking") {
    constexpr std::size_t limit = 40;
    std::size_t unsolvable = 0;
    std::size_t exact = 0;
    for (const Board& givens : varied_boards(26, 400)) {
        INFO(to_line(givens));
        const std::size_t expected = oracle::solutions(givens, limit).size();
        const Status status = expected == 0 ? Status::no_solution : Status::solved;
        const auto counted = count(givens, limit);
        CHECK(counted.goals == expected);
        CHECK(counted.status == status);

        const Solution solution = solve(givens);
        CHECK(solution.status == status);
        CHECK((solution ? oracle::solves(solution.board, givens) : solution.board == Board{}));
        unsolvable += expected == 0 ? 1 : 0;
        exact += expected > 1 && expected < limit ? 1 : 0;
    }
    CHECK(unsolvable > 20);
    CHECK(exact > 20);
}

TEST_CASE("the goals are the solutions, each once") {
    for (const Board& givens : varied_boards(32, 60)) {
        std::vector<Board> goals;
        const auto walk = enumerate_solutions(givens, [&](const Board& solution) {
            goals.push_back(solution);
            return true;
        });
        CHECK(walk.complete);
        CHECK(sorted_lines(goals) == sorted_lines(oracle::solutions(givens, goals.size() + 1)));
    }
}

TEST_CASE("every instruction set visits the states that the portable one does") {
    for (const Board& givens : varied_boards(15, 120)) {
        const auto expected = first_states(Puzzle{givens, detail::portable_kernel});
        for (const detail::Kernel* kernel : detail::supported_kernels()) {
            INFO(std::string{kernel->name}, " on ", to_line(givens));
            CHECK(first_states(Puzzle{givens, *kernel}) == expected);
        }
    }
}

TEST_CASE("any two equal givens are refused exactly when they share a unit") {
    for (int first = 0; first < 81; ++first) {
        for (int second = first + 1; second < 81; ++second) {
            Board board;
            board.set({first / 9, first % 9}, 1 + (second % 9));
            board.set({second / 9, second % 9}, 1 + (second % 9));
            const bool same_box = first / 27 == second / 27 && first % 9 / 3 == second % 9 / 3;
            if (first / 9 == second / 9 || first % 9 == second % 9 || same_box) {
                CHECK_THROWS_AS(Puzzle{board}, ConflictError);
            } else {
                CHECK(Puzzle{board}.start().verdict == Verdict::open);
            }
        }
    }
}

TEST_CASE("a sparse board with an overfull spot does not stall the search") {
    std::string_view rows;
    SUBCASE("three digits need two squares") {
        rows = "......... ......... 279...... ...2..... ...7..... ...9..... .....7... .....9... .....2...";
    }
    SUBCASE("two digits need one square") {
        rows = "....2.... ....5.... ......... ...3..... ...4..... ......... .....3... .....4... .........";
    }
    SUBCASE("four digits need three squares") {
        rows = "123...4.. .4....312 ......... ......... ......... ......... ......... ......... .........";
    }
    std::mt19937 random{3};
    forage::Options options;
    options.max_expansions = 100;
    for (int round = 0; round < 20; ++round) {
        CHECK(solve(oracle::disguised(read_board(rows), random), options).status == Status::no_solution);
    }
}

TEST_CASE("the empty board is solved, and counted up to a limit") {
    CHECK(oracle::solves(solve(Board{}).board, Board{}));
    const auto counted = count(Board{}, 5000);
    CHECK(counted.status == Status::solved);
    CHECK(counted.goals == 5000);
    CHECK_FALSE(counted.complete);
}

TEST_CASE("a search that is cut short says so") {
    forage::Options options;
    options.max_expansions = 3;
    CHECK(solve(Board{}, options).status == Status::limit_reached);
    CHECK(count(Board{}, 10, options).status == Status::limit_reached);
}

TEST_CASE("a puzzle fits the general algorithms") {
    std::mt19937 random{5};
    const Board givens = oracle::random_puzzle(28, random);
    const auto result = forage::bfs(Puzzle{givens});
    REQUIRE(result.status == Status::solved);
    CHECK(oracle::solves(Puzzle::to_board(result.path.back()), givens));
}

TEST_CASE("a Puzzle is 9x9") { CHECK_THROWS_AS(Puzzle{Board{4}}, std::invalid_argument); }

TEST_CASE("the tuned solver counts the goals of Assignments") {
    for (const Board& givens : varied_boards(30, 24)) {
        CHECK(forage::count_goals(Assignments{givens}, 20).goals == count(givens, 20).goals);
    }
    CHECK(forage::count_goals(Assignments{Board{4}}).goals == 288);
    const Board givens = read_board("1....4.22..3..2.");
    const auto filled = forage::bfs(Assignments{givens});
    CHECK((filled.cost == 10 && filled.path.front() == givens && filled.path.back() == solve(givens).board));
}
