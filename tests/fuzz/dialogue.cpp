#include "targets.hpp"

#include <forage/sudoku/plugin/play_verb.cpp>
#include <forage/sudoku/saved_game.hpp>
#include <forage/text/files.hpp>
#include <forage/text/lines.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace forage::fuzz {
namespace {

/// The working folder while it lasts; then it is removed with its files.
class ScratchFolder {
public:
    ScratchFolder() : previous_{::open(".", O_RDONLY | O_DIRECTORY)} {
        const char* const parent = std::getenv("TMPDIR");
        path_ = std::string{parent != nullptr ? parent : "/tmp"} + "/forage-fuzz-XXXXXX";
        require(previous_ >= 0 && ::mkdtemp(path_.data()) != nullptr && ::chdir(path_.c_str()) == 0,
                "there is a scratch folder");
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    ~ScratchFolder() {
        require(::fchdir(previous_) == 0, "the working folder is still there");
        std::filesystem::remove_all(path_);
        ::close(previous_);
    }

private:
    int previous_;
    std::string path_;
};

/// Types lines without slashes and dots, so that no file name leads out of the working folder.
class ScriptedConsole final : public plugin::Console {
public:
    explicit ScriptedConsole(std::string_view typed) : lines_{text::LineReader::from_string(typed)} {}

    std::optional<std::string> read_line() override {
        try {
            const auto line = lines_.next();
            if (!line) {
                return std::nullopt;
            }
            std::string typed{line->text};
            std::ranges::replace(typed, '/', '_');
            std::ranges::replace(typed, '.', '_');
            return typed;
        } catch (const text::InputError&) {
            return std::nullopt;
        }
    }

    void write(std::string_view /*text*/) override {}
    [[nodiscard]] int signal() const override { return 0; }

private:
    text::LineReader lines_;
};

constexpr std::string_view two_puzzles =
    "060100000000070500003640910000200490906405702048007000054026300002090000000001020\n"
    "867159243491372568523648917715283496936415782248967135154826379382794651679531820\n";

void run_sitting(std::string_view typed, std::size_t puzzle) {
    ScriptedConsole console{typed};
    const sudoku::detail::Sitting sitting{.console = console,
                                          .note = [](std::string_view /*message*/) {},
                                          .path = "board",
                                          .color = typed.size() % 2 == 0,
                                          .full_menu = true,
                                          .is_person = typed.size() % 5 < 2};
    sudoku::Game game = sudoku::read_game(two_puzzles, puzzle).game;
    require(sudoku::detail::play(game, sitting) || sudoku::detail::autosave(game, sitting),
            "an unsaved game is rescued");
}

void check_saved_game(const std::string& path) {
    try {
        const std::string saved = text::read_text(path);
        require(saved == two_puzzles || sudoku::to_saved_game(sudoku::read_game(saved).game) == saved,
                "a saved game reads back");
    } catch (const text::InputError& error) {
        require(false, error.what());
    }
}

} // namespace

/// Plays a game of Sudoku with `typed` as the player's lines.
static void play_game(std::string_view typed) {
    const ScratchFolder folder;
    text::write_atomically("board", two_puzzles);
    ScriptedConsole typed_board{typed};
    accepts([&] { return sudoku::detail::read_typed_game(typed_board, 0); });
    run_sitting(typed, 0);
    // A second, shorter sitting meets the files of the first.
    run_sitting(typed.substr(0, typed.size() * 3 / 4), typed.size() % 3 == 0 ? 1 : 0);
    for (const auto& file : std::filesystem::directory_iterator{"."}) {
        check_saved_game(file.path());
    }
}

const Targets dialogue_targets{{"sudoku-dialogue", play_game}};

} // namespace forage::fuzz
