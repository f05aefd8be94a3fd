#include <forage/sudoku/plugin/dialogue.hpp>
#include <forage/sudoku/plugin/plugin.hpp>
#include <forage/sudoku/saved_game.hpp>
#include <forage/text/lines.hpp>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <system_error>

namespace forage::sudoku::detail {
namespace {

struct GameFile {
    std::string name;
    std::string text;
    bool is_literal = false; ///< it was an argument, and `name` is no path
};

/// The command line gives the game these. With no file and no typed board, the player is asked for a path.
struct Setup {
    std::optional<GameFile> file{};
    bool is_typed = false; ///< the board comes before the commands
    std::optional<std::size_t> puzzle_index{};
    DialogueStyle style{};
    std::function<GameFile(const std::string& path)> open; ///< throws `text::InputError`
    NoteHandler note;
};

constexpr int exit_code_of_error = 2;

/// A session is one run of `play`. It finds the board, runs the dialogue, and rescues what the player did not save.
class GameSession {
public:
    GameSession(plugin::Console& console, const Setup& setup) : console_{&console}, setup_{&setup} {}

    /// Returns the exit code. A game that cannot be opened is a `text::InputError`.
    int run() {
        if (std::optional<Game> game = open_game()) {
            if (is_file(autosave_path_) && autosave_path_ != spare_autosave_path) {
                setup_->note(fmt::format("{} holds an unsaved game; open that file to go on with it", autosave_path_));
            }
            const Board opened = game->board();
            if (play(*game, *console_, setup_->style, opening_, setup_->note)) {
                return 0;
            }
            if (game->board() != opened) { // Saving comes before any output, which may block.
                return autosave(to_saved_game(*game));
            }
        }
        console_->write("\n");
        return 0;
    }

private:
    static constexpr std::string_view spare_autosave_path = "sudoku.autosave";

    std::optional<Game> open_game() {
        if (setup_->file) {
            return open_file(*setup_->file);
        }
        return setup_->is_typed ? read_typed_game() : ask_for_game();
    }

    std::optional<Game> ask_for_game() {
        std::string failure;
        while (const auto path = ask_for_path(*console_, "Where is your board located? ")) {
            if (*path == "-") {
                return read_typed_game();
            }
            GameFile file;
            try {
                file = setup_->open(*path);
            } catch (const text::InputError& error) {
                failure = error.what();
                console_->write(fmt::format("ERROR: {}\n", failure));
                continue;
            }
            return open_file(file);
        }
        if (!failure.empty() && console_->signal() == 0) {
            console_->write("\n");
            throw text::InputError{failure};
        }
        return std::nullopt;
    }

    Game open_file(const GameFile& file) {
        if (!file.is_literal && is_file(file.name) && !file.name.starts_with("/dev/")) {
            opening_.path = file.name;
            autosave_path_ = file.name + ".autosave";
        }
        return read_named(file.text, file.name);
    }

    /// The board shares standard input with the commands. It ends at the first of them, or at an empty line once whole.
    std::optional<Game> read_typed_game() {
        constexpr std::size_t max_size = std::size_t{64} << 10U;
        std::string board;
        while (const auto line = console_->read_line()) {
            if (is_command(*line)) {
                opening_.typed = line;
                break;
            }
            if (line->empty() && !board.ends_with("\n\n") && holds_game(board)) {
                break;
            }
            board += *line + '\n';
            if (board.size() > max_size) {
                throw text::InputError{"<stdin>", "the game takes at most 64 KiB of puzzles here; name a file"};
            }
        }
        return console_->signal() != 0 ? std::nullopt : std::optional{read_named(board, "<stdin>")};
    }

    static bool is_command(std::string_view line) {
        const std::string_view word = text::take_word(line);
        const bool names_square = std::ranges::any_of(line, text::is_digit) && text::trim(line).size() <= 4;
        return word.size() == 1 && (text::is_letter(word[0]) || word == "?") && (line.empty() || names_square);
    }

    [[nodiscard]] bool holds_game(std::string_view board) const {
        try {
            return read_game(board, setup_->puzzle_index.value_or(0)).puzzle_count > 0;
        } catch (const text::InputError&) {
            return false;
        }
    }

    [[nodiscard]] Game read_named(std::string_view content, const std::string& name) const {
        try {
            OpenedGame opened = read_game(content, setup_->puzzle_index.value_or(0));
            if (opened.puzzle_count > 1 && !setup_->puzzle_index) {
                setup_->note(fmt::format("{} holds {} puzzles; this is the first, and --puzzle N picks another", name,
                                         opened.puzzle_count));
            }
            return std::move(opened.game);
        } catch (const text::InputError& error) {
            throw text::InputError{name, error.line(), error.column(), error.cause()};
        }
    }

    [[nodiscard]] int autosave(const std::string& saved) const {
        if (try_autosave(autosave_path_, saved) ||
            (autosave_path_ != spare_autosave_path && try_autosave(std::string{spare_autosave_path}, saved))) {
            return 0;
        }
        setup_->note(fmt::format("copy these lines into a file to keep your game:\n{}", text::trim_end(saved)));
        return exit_code_of_error;
    }

    [[nodiscard]] bool try_autosave(const std::string& path, const std::string& saved) const {
        try {
            const auto older = write_autosave(path, saved, opening_.path);
            console_->write(fmt::format("\nYour unsaved game was written to {}\n", text::printable(path)));
            if (older) {
                console_->write(fmt::format("The earlier autosave is now {}\n", text::printable(*older)));
            }
            return true;
        } catch (const std::system_error& error) {
            setup_->note(error.what());
            return false;
        }
    }

    plugin::Console* console_;
    const Setup* setup_;
    std::string autosave_path_{spare_autosave_path};
    Opening opening_;
};

GameFile read_file(plugin::Input input) {
    return {.name = input.name(), .text = input.lines().read_rest(max_game_bytes), .is_literal = input.is_literal()};
}

/// Lines longer than the classic terminal's are hard to read, even where they fit.
std::size_t readable_columns() {
    const std::size_t most = DialogueStyle{}.columns;
    winsize window{};
    const bool is_known = ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    return is_known ? std::min<std::size_t>(window.ws_col, most) : most;
}

void run_play(plugin::Invocation& call) {
    if (call.wants_json()) {
        throw plugin::UsageError{"the game is a dialogue, and has no --json"};
    }
    Setup setup{.style = {.color = call.wants_color(),
                          .full_menu = call.is_terminal(),
                          .is_person = call.is_terminal() && ::isatty(STDIN_FILENO) != 0,
                          .columns = readable_columns()},
                .open = [&call](const std::string& path) { return read_file(call.open_path(path)); },
                .note = [&call](std::string_view message) { call.note(message); }};
    if (call.has("puzzle")) {
        setup.puzzle_index = static_cast<std::size_t>(call.integer("puzzle", 1) - 1);
    }
    call.interact([&](plugin::Console& console) {
        if (call.has("FILE")) {
            setup.is_typed = call.value("FILE") == "-";
            setup.file = setup.is_typed ? std::nullopt : std::optional{read_file(open_puzzles(call))};
        }
        return GameSession{console, setup}.run();
    });
}

} // namespace

plugin::Verb play_verb() {
    return {.name = "play",
            .summary = "play a 9x9 puzzle, with hints, undo and saved games",
            .example = "forage sudoku play data/sudoku/grid.txt",
            .arguments = {{.name = "FILE",
                           .help = "a saved game, a file of puzzles, or one puzzle; asked for when left out",
                           .kind = plugin::Kind::file}},
            .options = {{.name = "puzzle",
                         .value_name = "N",
                         .help = "which puzzle of the file to play",
                         .default_value = "1"}},
            .run = run_play,
            .searches = false,
            .unused_options = {"json"}};
}

} // namespace forage::sudoku::detail
