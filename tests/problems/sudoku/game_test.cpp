#include "samples.hpp"

#include <forage/sudoku/formats.hpp>
#include <forage/sudoku/saved_game.hpp>

#include <doctest/doctest.h>

#include <random>

using namespace forage::sudoku;
using forage::Position;

namespace {

Game sample_game() { return Game{read_board(samples::puzzle)}; }

void check_game_refused(const std::string& content, const char* message) {
    CHECK_THROWS_WITH_AS((void)read_game(content), doctest::Contains(message), forage::text::InputError);
}

bool is_seen_from(const Board& board, Position square, int value) {
    for (int step = 0; step < 9; ++step) {
        const Position in_box{(square.row / 3 * 3) + (step / 3), (square.col / 3 * 3) + (step % 3)};
        for (const Position other : {Position{square.row, step}, Position{step, square.col}, in_box}) {
            if (other != square && board.at(other) == value) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

TEST_CASE("random edits follow the rules, survive a save, and can all be undone and redone") {
    std::mt19937 random{7}; // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable
    const auto below = [&](unsigned bound) { return static_cast<int>(random() % bound); };
    Game game = sample_game();
    std::vector<Board> boards{game.board()};
    for (int move = 0; move < 400; ++move) {
        const Position square{below(9), below(9)};
        const int value = below(12) - 1;
        const bool fits = value == 0 || (value > 0 && value <= 9 && !is_seen_from(game.board(), square, value));
        const Edit when_free = fits ? Edit::accepted : Edit::invalid_value;
        const Edit expected = game.givens().at(square) != 0 ? Edit::read_only : when_free;
        Board next = game.board();
        if (expected == Edit::accepted) {
            next.set(square, value);
        }
        REQUIRE(game.edit(square, value) == expected);
        REQUIRE(game.board() == next);
        if (next != boards.back()) {
            boards.push_back(next);
        }
    }
    const Game reopened = read_game(to_saved_game(game)).game;
    CHECK(reopened.board() == game.board());
    CHECK(reopened.givens() == game.givens());
    for (std::size_t index = boards.size() - 1; index > 0; --index) {
        REQUIRE(game.undo());
        CHECK(game.board() == boards[index - 1]);
    }
    CHECK_FALSE(game.undo());
    for (std::size_t index = 1; index < boards.size(); ++index) {
        REQUIRE(game.redo());
        CHECK(game.board() == boards[index]);
    }
    CHECK_FALSE(game.redo());
}

TEST_CASE("finishing is one move, and a wrong entry prevents it") {
    Game game = sample_game();
    REQUIRE(game.finish());
    CHECK(game.is_finished());
    CHECK(to_line(game.board()) == samples::solution);
    REQUIRE(game.undo());
    CHECK(game.possible_values({0, 0}) == std::vector{2, 4, 5, 7, 8});
    REQUIRE(game.edit({0, 0}, 8) == Edit::accepted);
    CHECK_FALSE(game.redo());
    CHECK_FALSE(game.wrong_entry());
    REQUIRE(game.edit({0, 2}, 5) == Edit::accepted);
    CHECK_FALSE(game.finish());
    CHECK(game.wrong_entry() == Position{0, 2});
}

TEST_CASE("the oldest moves are forgotten") {
    Game game = sample_game();
    for (std::size_t move = 0; move <= Game::max_history; ++move) {
        game.edit({0, 0}, move % 2 == 0 ? 2 : 4);
    }
    std::size_t undone = 0;
    while (game.undo()) {
        ++undone;
    }
    CHECK(undone == Game::max_history);
    CHECK(game.board().at({0, 0}) == 2);
}

// Players keep their files: never change this fixture or what it must read as.
TEST_CASE("a saved game of version 1 opens") {
    const std::string saved = forage::text::read_text("tests/problems/sudoku/saved_game_v1.txt");
    const Game game = read_game(saved).game;
    CHECK(to_line(game.givens()) == samples::puzzle);
    CHECK(to_line(game.board()) == "867" + samples::puzzle.substr(3, 77) + "4");
    CHECK(to_saved_game(game) == saved);
}

TEST_CASE("a saved game may grow by comments, and names a version that must not be misread") {
    const std::string saved = forage::text::read_text("tests/problems/sudoku/saved_game_v1.txt");
    const auto with = [&](const char* lines) { return std::string{saved}.insert(saved.find('#'), lines); };
    for (const char* lines : {"# forage-game: 1\n", "# seconds: 90\n# marks: [1, 2, 3, 4] -4 <a>\n",
                              "# givens: 30, from page 12 of 2024-12-25\n"}) {
        CAPTURE(lines);
        CHECK(to_saved_game(read_game(with(lines)).game) == saved);
        CHECK(to_line(read_board(with(lines))) == samples::puzzle);
    }
    const std::string later = with("# forage-game: 2\n");
    check_game_refused(later, "10: this saved game is of version '2'");
    CHECK_THROWS_AS((void)read_board(later), forage::text::InputError);
    auto lines = forage::text::LineReader::from_string(later);
    CHECK_THROWS_AS(split_boards(lines, [](std::string_view, std::size_t) {}), forage::text::InputError);
}

TEST_CASE("negative numbers are entries") {
    const Game game = read_game("-8" + to_saved_game(sample_game()).substr(1, 161)).game;
    CHECK(to_line(game.givens()) == samples::puzzle);
    CHECK(game.board().at({0, 0}) == 8);
    const std::string ruled = "---|---|---\n-8" + to_saved_game(sample_game()).substr(1, 161);
    CHECK(read_game(ruled).game.board() == game.board());
}

TEST_CASE("-1 in every empty square is no entry") {
    std::string line;
    for (const char square : samples::puzzle) {
        line += square == '.' ? "-1 " : std::string{square, ' '};
    }
    CHECK(to_line(read_game(line).game.board()) == samples::puzzle);
}

TEST_CASE("a game is picked from a list") {
    const OpenedGame opened = read_game(samples::solution + "\n" + samples::puzzle, 1);
    CHECK(opened.puzzle_count == 2);
    CHECK(to_line(opened.game.givens()) == samples::puzzle);
    CHECK_THROWS_AS((void)read_game(samples::puzzle, 1), forage::text::InputError);
}

TEST_CASE("a damaged saved game is refused with its line") {
    const std::string saved = to_saved_game(sample_game());
    check_game_refused(samples::rows() + "# givens: 8" + samples::puzzle.substr(1),
                       "10: the givens have 8 in square A1, but the grid has 0");
    check_game_refused(saved.substr(0, saved.size() - 5), "10: the givens line is damaged");
    check_game_refused(saved + saved, "20: a saved game has one givens line");
    check_game_refused(samples::rows() + "\n" + saved, "one grid");
    check_game_refused("6" + saved.substr(1), "A1 and B1");
    check_game_refused("", "no puzzle");
    CHECK_THROWS_AS(Game{Board{4}}, std::invalid_argument);
}
