#include "run_forage.hpp"
#include "samples.hpp"

#include <forage/sudoku/explain.hpp>
#include <forage/sudoku/plugin/dialogue.hpp>
#include <forage/sudoku/plugin/plugin.hpp>
#include <forage/sudoku/saved_game.hpp>
#include <forage/text/files.hpp>
#include <forage/text/lines.hpp>
#include <forage/text/strings.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

using namespace forage::sudoku;
using forage::testing::contains;
using forage::testing::ScratchFile;

namespace {

forage::testing::Run run_game(std::vector<std::string> words, const std::string& typed) {
    words.insert(words.begin(), {"sudoku", "play"});
    return forage::testing::run_forage(make_plugin(), words, typed);
}

std::string reply_to(const std::string& typed) {
    const ScratchFile saved;
    const std::string out = run_game({samples::puzzle}, typed + "\nq\n" + saved.path() + "\n").out;
    const std::size_t start = out.find("\n> ") + 3;
    return out.substr(start, out.rfind("\n> ") - start);
}

int first_square_of(const std::string& path) {
    return read_game(forage::text::read_text(path)).game.board().at({0, 0});
}

class TypingPlayer final : public forage::plugin::Console {
public:
    explicit TypingPlayer(std::string_view typed) : lines_{forage::text::LineReader::from_string(typed)} {}

    std::optional<std::string> read_line() override {
        const auto line = lines_.next();
        return line ? std::optional{std::string{line->text}} : std::nullopt;
    }
    void write(std::string_view text) override { screen_ += text; }
    [[nodiscard]] const std::string& screen() const { return screen_; }
    [[nodiscard]] int signal() const override { return 0; }

private:
    forage::text::LineReader lines_;
    std::string screen_;
};

struct Played {
    bool has_quit;
    Board board;
    std::string replies; ///< everything from the first prompt on
};

Played sit_at_terminal(std::string_view typed, const std::string& path = {},
                       const std::string& puzzle = samples::puzzle) {
    Game game = read_game(puzzle).game;
    TypingPlayer player{typed};
    const bool has_quit = forage::sudoku::detail::play(game, {.console = player, .path = path, .is_person = true});
    return {has_quit, game.board(), player.screen().substr(player.screen().find("\n> "))};
}

std::vector<std::string> words_in(std::string_view text) {
    std::vector<std::string> words;
    for (text = forage::text::trim(text); !text.empty();) {
        words.emplace_back(forage::text::take_word(text));
    }
    return words;
}

} // namespace

TEST_CASE("the game answers each command") {
    CHECK(reply_to("S\n1a") ==
          "What are the coordinates of the square: The possible values for 'A1' are: 2, 4, 5, 7, 8\n");
    CHECK(reply_to("e\na1\n8") == "What are the coordinates of the square: What is the value at 'A1': ");
    CHECK(reply_to("e a1 6") == "ERROR: Value '6' in square 'A1' is invalid\n");
    CHECK(reply_to("e a1 x") == "ERROR: Value 'x' in square 'A1' is invalid\n");
    CHECK(reply_to("e b1 4") == "ERROR: Square 'B1' is read-only\n");
    CHECK(reply_to("s b1") == "ERROR: Square 'B1' is filled\n");
    CHECK(reply_to("s a0") == "ERROR: Square 'a0' is invalid\n");
    CHECK(reply_to("quit") == "ERROR: Invalid command\n");
    CHECK(reply_to("help") == "ERROR: Invalid command\n");
    CHECK(reply_to("a1 8") == "ERROR: Invalid command\n");
    CHECK(reply_to("e\na1 8") == "What are the coordinates of the square: ERROR: Square 'a1 8' is invalid\n");
    CHECK(reply_to("e a1 8").empty());
    CHECK(reply_to("u") == "There is nothing to undo\n");
    CHECK(reply_to("d").starts_with("   A B C D E F G H I\n1    6  |1    |     \n"));
    CHECK(contains(reply_to("f"), "Congratulations"));
    CHECK(contains(reply_to("e a1 2\nf"), "allow no solution"));
    CHECK(contains(reply_to("e a1 2\nh"), "Your 2 in A1 is wrong"));
    CHECK(contains(reply_to("h"), "Hint ("));
}

TEST_CASE("the game asks again for a path that fails") {
    const ScratchFile board{samples::rows()};
    const ScratchFile saved;
    const auto run = run_game({}, "no/board\n" + board.path() + "\ne a1 8\nq\n\nno/game\n'" + saved.path() + "'\n");
    CHECK(run.code == 0);
    CHECK(contains(run.out, "ERROR: no/board: cannot open"));
    CHECK(first_square_of(saved.path()) == 8);
    const auto given_up = run_game({}, "no/board\n");
    CHECK(given_up.code == 2);
    CHECK(contains(given_up.err, "no/board: cannot open"));
}

TEST_CASE("the board may come before the commands on standard input") {
    const ScratchFile saved;
    CHECK(run_game({"-"}, samples::rows() + "e a1 8\nq\n" + saved.path()).code == 0);
    const auto run = run_game({"-", "--color", "always"}, saved.content() + "\n");
    CHECK(contains(run.out, "\n1  8 \x1b[22;32m6\x1b[0m  |"));
}

TEST_CASE("an autosave spares the player's file and an earlier autosave") {
    const ScratchFile board{samples::rows()};
    const std::string autosave = board.path() + ".autosave";
    CHECK_FALSE(contains(run_game({board.path()}, "d\n").out, "autosave"));
    CHECK(contains(run_game({board.path()}, "e a1 8\ne\n").out, autosave));
    CHECK(contains(run_game({board.path()}, "e a1 2\nq\n").err, autosave));
    CHECK(board.content() == samples::rows());
    CHECK(first_square_of(autosave) == 2);
    CHECK(first_square_of(autosave + ".1") == 8);
    CHECK(std::remove(autosave.c_str()) == 0);
    CHECK(std::remove((autosave + ".1").c_str()) == 0);
}

TEST_CASE("an autosave is as private as its game") {
    using std::filesystem::perms;
    const ScratchFile board{samples::rows()};
    const std::string autosave = board.path() + ".autosave";
    forage::text::write_atomically(autosave, "older\n");
    std::filesystem::permissions(autosave, perms::owner_all | perms::others_read);
    std::filesystem::permissions(board.path(), perms::owner_read);
    for (int sitting = 0; sitting < 2; ++sitting) {
        CHECK(run_game({board.path()}, "e a1 8\n").code == 0);
        CHECK((std::filesystem::status(autosave).permissions() & ~perms::owner_all) == perms::none);
        CHECK(std::remove(autosave.c_str()) == 0);
    }
    CHECK(std::remove((autosave + ".1").c_str()) == 0);
}

TEST_CASE("a scripted save keeps any file but a game of the same puzzle, and the dialogue stays the same") {
    const auto save_to = [](const ScratchFile& file) {
        return run_game({samples::puzzle}, "e a1 8\nq\n" + file.path());
    };
    const ScratchFile board{samples::rows()};
    const auto plain = save_to(board);
    CHECK(plain.err.empty());
    CHECK(save_to(board).err.empty());
    CHECK(std::remove((board.path() + ".bak").c_str()) != 0);
    for (const std::string& content :
         {std::string{"precious\n"}, "8" + samples::rows().substr(1), samples::rows() + samples::rows(),
          "From Ann\n" + samples::rows(), samples::puzzle + " # hard\n"}) {
        CAPTURE(content);
        const ScratchFile notes{content};
        const std::string backup = notes.path() + ".bak";
        forage::text::write_atomically(backup, "older\n");
        const auto run = save_to(notes);
        CHECK(run.out == plain.out);
        CHECK(contains(run.err, backup + ".1"));
        CHECK(first_square_of(notes.path()) == 8);
        CHECK(forage::text::read_text(backup) == "older\n");
        CHECK(forage::text::read_text(backup + ".1") == content);
        std::remove(backup.c_str());
        std::remove((backup + ".1").c_str());
    }
}

TEST_CASE("on a terminal, another file is replaced only after a yes") {
    const ScratchFile notes{"precious\n"};
    const auto saves_after = [&](const std::string& answer) {
        Game game = read_game(samples::puzzle).game;
        TypingPlayer player{"q\n" + notes.path() + "\n" + answer};
        return forage::sudoku::detail::play(game, {.console = player, .is_person = true});
    };
    for (const char* answer : {"", "\n", "n\n"}) {
        CHECK_FALSE(saves_after(answer));
        CHECK(forage::text::read_text(notes.path()) == "precious\n");
    }
    CHECK(saves_after("n\n" + notes.path() + "\nY\n"));
    CHECK(first_square_of(notes.path()) == 0);
}

TEST_CASE("on a terminal, a move may be spelt in many ways, and the board is drawn after it") {
    for (const char* move : {"a1 8", "A1 8", "1a 8", "8 a1", "8 1A", "a1=8", " a1 = 8 ", "a1,8", "a1: 8", "a18",
                             "a 1 8", "a1\n8", "e a1 8", "Edit 8 a1", "e a1=8", "e\na1 8", "edit\na1\n8"}) {
        CAPTURE(move);
        const Played sitting = sit_at_terminal(move);
        CHECK(sitting.board.at({0, 0}) == 8);
        CHECK(contains(sitting.replies, "\n1  8 6  |1    |"));
    }
    // These columns share their letters with commands.
    CHECK(sit_at_terminal("e1 5").board.at({0, 4}) == 5);
    CHECK(sit_at_terminal("e 1 5").board.at({0, 4}) == 5);
    CHECK(sit_at_terminal("f1 3").board.at({0, 5}) == 3);
    for (const char* clearing : {"a1 0", "clear a1", "ERASE 1a", "undo"}) {
        CHECK(sit_at_terminal(std::string{"a1 8\n"} + clearing).board.at({0, 0}) == 0);
    }
}

TEST_CASE("on a terminal, a word does what its letter does") {
    const std::pair<const char*, const char*> cases[] = {{"HELP", "?"}, {"board", "d"}, {"show a1", "s a1"},
                                                         {"hint", "h"}, {"redo", "r"},  {"fill", "f"},
                                                         {"Quit", "q"}, {"exit", "q"}};
    for (const auto& [word, letter] : cases) {
        CAPTURE(word);
        CHECK(sit_at_terminal(word).replies == sit_at_terminal(letter).replies);
        CHECK_FALSE(contains(sit_at_terminal(word).replies, "ERROR"));
    }
    CHECK(contains(sit_at_terminal("?").replies, "b2 4"));
}

TEST_CASE("on a terminal, a mistake is named and changes nothing") {
    const std::pair<const char*, const char*> cases[] = {{"j1 4", "Square 'j1' is invalid"},
                                                         {"a10 4", "Square 'a10' is invalid"},
                                                         {"b1 4", "Square 'B1' is read-only"},
                                                         {"a1 88", "Value '88' in square 'A1' is invalid"},
                                                         {"what", "Invalid command. Type ?"},
                                                         {"1a8", "Invalid command"},
                                                         {"a1 8 8", "Invalid command"},
                                                         {"clear", "Invalid command"},
                                                         {"=", "Invalid command"}};
    for (const auto& [typed, error] : cases) {
        const Played sitting = sit_at_terminal(typed);
        CHECK_MESSAGE(contains(sitting.replies, error), sitting.replies);
        CHECK(sitting.board == read_game(samples::puzzle).game.board());
    }
}

TEST_CASE("on a terminal, Q offers the open file only if it holds one board") {
    const ScratchFile board{samples::rows()};
    const Played saved = sit_at_terminal("a1 8\nq\n\n", board.path());
    CHECK(saved.has_quit);
    CHECK(contains(saved.replies, "Press Enter to save to " + board.path()));
    CHECK(first_square_of(board.path()) == 8);
    for (const std::string& content : {samples::rows() + samples::rows(), "From Ann\n" + samples::rows()}) {
        const ScratchFile other{content};
        const Played unsaved = sit_at_terminal("a1 8\nq\n\ny\n", other.path());
        CHECK_FALSE(unsaved.has_quit);
        CHECK_FALSE(contains(unsaved.replies, other.path()));
        CHECK(other.content() == content);
    }
}

TEST_CASE("on a terminal, Q can be cancelled, or leave without saving") {
    const ScratchFile board{samples::rows()};
    const Played cancelled = sit_at_terminal("q\nCancel\na1 8\n", board.path());
    CHECK_FALSE(cancelled.has_quit);
    CHECK(cancelled.board.at({0, 0}) == 8);
    const Played left = sit_at_terminal("a1 8\nq\nno\nquit\nno/such/folder\nX\n", board.path());
    CHECK(left.has_quit);
    CHECK(left.replies.ends_with("The game was not saved\n"));
    CHECK(board.content() == samples::rows());
}

TEST_CASE("a long hint is wrapped for a person, and keeps every word") {
    using forage::sudoku::detail::draw_hint;
    const std::string chain = "If A1 is 2, then B1 is not 2; so B1 is 3. Then C1 has no value left.";
    CHECK(draw_hint("chain", chain, SIZE_MAX) == "Hint (chain): " + chain + "\n");
    CHECK(draw_hint("single", "A1 is 2.", 80) == "Hint (single): A1 is 2.\n");
    CHECK(
        draw_hint("chain", chain, 24) ==
        "Hint (chain):\n   If A1 is 2, then B1\n     is not 2;\n   so B1 is 3.\n   Then C1 has no value\n     left.\n");
    for (std::size_t columns = 0; columns < 90; ++columns) {
        CHECK(words_in(draw_hint("chain", chain, columns)) == words_in("Hint (chain): " + chain));
    }
}

TEST_CASE("on a terminal, H goes through a hint of many steps a few at a time") {
    const std::string puzzle = "95387462186.2.35....26..8...8...62.92.6...4.8..97281...24.6.985.15.8.7...98...31.";
    const Explanation whole = hint(read_game(puzzle).game.board());
    std::string typed = "h\n";
    const std::string first = sit_at_terminal(typed, {}, puzzle).replies;
    REQUIRE(contains(first, "Type H again"));
    std::string replies = first;
    for (std::size_t step = 1; step < whole.steps.size() && replies.ends_with("away.\n\n> "); ++step) {
        replies = sit_at_terminal(typed += "h\n", {}, puzzle).replies;
    }
    const std::vector<std::string> shown = words_in(replies);
    CHECK(static_cast<std::size_t>(std::ranges::count(shown, "Hint")) == whole.steps.size());
    auto place = shown.begin();
    for (const Step& step : whole.steps) {
        const auto found = std::ranges::search(std::ranges::subrange{place, shown.end()}, words_in(step.text));
        REQUIRE_FALSE(found.empty());
        place = found.end();
    }
    // A move makes the steps that were left over stale.
    CHECK_FALSE(contains(sit_at_terminal("h\nf\nh\n", {}, puzzle).replies.substr(first.size()), "Hint"));
}
