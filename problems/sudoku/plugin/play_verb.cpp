#include <forage/sudoku/plugin/dialogue.hpp>
#include <forage/sudoku/plugin/plugin.hpp>
#include <forage/sudoku/saved_game.hpp>

#include <unistd.h>

#include <algorithm>

namespace forage::sudoku::detail {
namespace {

struct GameText {
    std::string name;
    std::string text{};
    bool is_file = false;
    std::optional<std::string> typed{}; ///< This command was read while looking for the board's end.
};

GameText text_of(plugin::Input input) {
    const bool is_a_file = !input.is_literal() && is_file(input.name()) && !input.name().starts_with("/dev/");
    return {.name = input.name(), .text = input.lines().read_rest(max_game_bytes), .is_file = is_a_file};
}

bool is_command(std::string_view line) {
    const std::string_view word = text::take_word(line);
    const bool names_square = std::ranges::any_of(line, text::is_digit) && text::trim(line).size() <= 4;
    return word.size() == 1 && (text::is_letter(word[0]) || word == "?") && (line.empty() || names_square);
}

bool holds_game(std::string_view board, std::size_t index) {
    try {
        return read_game(board, index).puzzle_count > 0;
    } catch (const text::InputError&) {
        return false;
    }
}

/// The board shares standard input with the commands. It ends at the first of them, or at an empty line once whole.
GameText read_typed_game(plugin::Console& console, std::size_t index) {
    constexpr std::size_t max_size = std::size_t{64} << 10U;
    GameText board{.name = "<stdin>"};
    while (const auto line = console.read_line()) {
        if (is_command(*line)) {
            board.typed = line;
            break;
        }
        if (line->empty() && !board.text.ends_with("\n\n") && holds_game(board.text, index)) {
            break;
        }
        board.text += *line + '\n';
        if (board.text.size() > max_size) {
            throw text::InputError{board.name, "the game takes at most 64 KiB of puzzles here; name a file"};
        }
    }
    return board;
}

std::optional<GameText> find_game(const plugin::Invocation& call, const Sitting& sitting, std::size_t index) {
    if (call.has("FILE")) {
        return call.value("FILE") == "-" ? read_typed_game(sitting.console, index) : text_of(open_puzzles(call));
    }
    std::string failure;
    while (const auto line = sitting.ask("Where is your board located? ")) {
        if (as_path(*line) == "-") {
            return read_typed_game(sitting.console, index);
        }
        try {
            return text_of(call.open_path(as_path(*line)));
        } catch (const text::InputError& error) {
            failure = error.what();
            sitting.console.write(fmt::format("ERROR: {}\n", failure));
        }
    }
    if (!failure.empty() && sitting.console.signal() == 0) {
        sitting.console.write("\n");
        throw text::InputError{failure};
    }
    return std::nullopt;
}

Game open_game(const plugin::Invocation& call, const GameText& found, std::size_t index) {
    try {
        OpenedGame opened = read_game(found.text, index);
        if (opened.puzzle_count > 1 && !call.has("puzzle")) {
            call.note(fmt::format("{} holds {} puzzles; this is the first, and --puzzle N picks another", found.name,
                                  opened.puzzle_count));
        }
        if (found.is_file && is_file(found.name + ".autosave")) {
            call.note(found.name + ".autosave holds an unsaved game; open that file to go on with it");
        }
        return std::move(opened.game);
    } catch (const text::InputError& error) {
        throw error.in(found.name);
    }
}

void run_play(plugin::Invocation& call) {
    constexpr int exit_code_of_error = 2;
    if (call.wants_json()) {
        throw plugin::UsageError{"the game is a dialogue, and has no --json"};
    }
    const auto index = static_cast<std::size_t>(call.integer("puzzle", 1) - 1);
    call.interact([&](plugin::Console& console) {
        Sitting sitting{.console = console,
                        .note = [&call](std::string_view message) { call.note(message); },
                        .color = call.wants_color(),
                        .full_menu = call.is_terminal(),
                        .is_person = call.is_terminal() && ::isatty(STDIN_FILENO) != 0};
        if (const auto found = find_game(call, sitting, index); found && console.signal() == 0) {
            sitting.path = found->is_file ? found->name : "";
            Game game = open_game(call, *found, index);
            const Board opened = game.board();
            if (play(game, sitting, found->typed)) {
                return 0;
            }
            if (game.board() != opened) { // Saving comes before any output, which may block.
                return autosave(game, sitting) ? 0 : exit_code_of_error;
            }
        }
        console.write("\n");
        return 0;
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
