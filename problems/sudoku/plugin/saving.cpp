// The game writes its files here, so that it destroys no other file.

#include <forage/sudoku/formats/scanner.hpp>
#include <forage/sudoku/plugin/dialogue.hpp>
#include <forage/sudoku/saved_game.hpp>
#include <forage/text/files.hpp>

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace forage::sudoku::detail {
namespace {

namespace files = std::filesystem;

/// Returns nothing for a file that is too large for a game, or no text.
std::optional<std::string> small_text_in(const std::string& path) {
    try {
        return text::read_text(path == "-" ? "./-" : path,
                               longest_line); // To the reader, a bare `-` is standard input.
    } catch (const text::InputError&) {
        return std::nullopt;
    }
}

/// The reader skips titles and comments, but a save would lose them.
bool has_writing(std::string_view line) {
    const auto is_writing = [](char character) {
        return character == '#' || character == '%' || (text::is_letter(character) && text::to_lower(character) != 'x');
    };
    return !saved_givens(line, 0) && (std::ranges::any_of(line, is_writing) || scan_line(line).kind == LineKind::title);
}

/// A save loses something if the path is a file that holds anything but a game of the same puzzle.
bool would_lose_content(const std::string& path, const Game& game) {
    const auto content = is_file(path) ? small_text_in(path) : "";
    if (!content || content->empty()) {
        return !content;
    }
    try {
        for (std::string_view rest = *content; !rest.empty();) {
            if (has_writing(text::take_until('\n', rest))) {
                return true;
            }
        }
        const OpenedGame held = read_game(*content);
        return held.puzzle_count != 1 || held.game.givens() != game.givens();
    } catch (const text::InputError&) {
        return true;
    }
}

/// The old file first gets a second name, which is returned: `name`, or the first free `name.N`.
std::string write_keeping(const std::string& path, std::string_view content, const std::string& name,
                          files::perms at_most = files::perms::all) {
    std::string kept = name;
    std::error_code error;
    for (int number = 1; files::exists(files::symlink_status(kept, error)); ++number) {
        kept = fmt::format("{}.{}", name, number);
    }
    files::create_hard_link(files::canonical(path), kept, error);
    if (error && !files::copy_file(path, kept, error)) { // Some file systems have no links.
        throw std::system_error{error, fmt::format("cannot keep {} as {}", path, kept)};
    }
    try {
        text::write_atomically(path, content, at_most);
    } catch (const std::system_error&) {
        files::remove(kept, error);
        throw;
    }
    return kept;
}

bool answer_is(std::string_view line, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, text::to_lower(text::trim(line))) != words.end();
}

/// Before anything is lost, a person is asked, and a script gets a backup. The result is true if the game is saved.
bool try_save(const Game& game, const std::string& path, const Sitting& sitting) {
    const bool would_lose = would_lose_content(path, game);
    const std::string question = text::printable(path) + " holds something other than this puzzle. Replace it (y/n)? ";
    if (would_lose && sitting.is_person && !answer_is(sitting.ask(question).value_or("n"), {"y", "yes"})) {
        return false;
    }
    try {
        if (would_lose && !sitting.is_person) {
            sitting.note(fmt::format("{} held something other than this puzzle, and is kept as {}", path,
                                     write_keeping(path, to_saved_game(game), path + ".bak")));
        } else {
            text::write_atomically(path, to_saved_game(game));
        }
    } catch (const std::system_error& error) {
        sitting.console.write(fmt::format("ERROR: {}\n", text::printable(error.what())));
        return false;
    }
    sitting.console.write("Board written successfully\n");
    return true;
}

bool try_autosave(const std::string& saved, const std::string& path, const Sitting& sitting) {
    std::error_code ignored; // The permissions are then unknown, which has every bit.
    const auto at_most = files::status(sitting.path, ignored).permissions() | files::perms::owner_all;
    try {
        std::string report = fmt::format("\nYour unsaved game was written to {}\n", path);
        if (is_file(path) && small_text_in(path) != saved) {
            report += fmt::format("The earlier autosave is now {}\n", write_keeping(path, saved, path, at_most));
        } else {
            text::write_atomically(path, saved, at_most);
        }
        sitting.console.write(text::printable(report, "\n"));
        return true;
    } catch (const std::system_error& error) {
        sitting.note(error.what());
        return false;
    }
}

} // namespace

Quitting quit(const Game& game, const Sitting& sitting) {
    std::string question = "What file would you like to write your board to: ";
    std::string offered;
    if (sitting.is_person) {
        std::string saving = "Type a file name to save the game.";
        // A save is never compressed, so it would not suit the name of a `.gz` file.
        if (is_file(sitting.path) && !text::to_lower(sitting.path).ends_with(".gz") &&
            !would_lose_content(sitting.path, game)) {
            offered = sitting.path;
            saving = fmt::format("Press Enter to save to {}, or type another file name.", text::printable(offered));
        }
        question = saving + "\nType C to cancel and play on, or X to leave without saving.\n" + question;
    }
    while (const auto line = sitting.ask(question)) {
        const auto person_says = [&](std::initializer_list<std::string_view> words) {
            return sitting.is_person && answer_is(*line, words);
        };
        if (person_says({"c", "cancel"})) {
            return Quitting::cancelled;
        }
        if (person_says({"x"})) {
            sitting.console.write("The game was not saved\n");
            return Quitting::done;
        }
        const std::string path = person_says({"", "y", "yes"}) ? offered : as_path(*line);
        // Whoever types one of these wants no file of that name.
        if (path.empty() || person_says({"n", "no", "q", "quit", "exit", "?", "help"})) {
            sitting.console.write("ERROR: A file name is needed\n");
        } else if (try_save(game, path, sitting)) {
            return Quitting::done;
        }
    }
    return Quitting::input_ended;
}

bool autosave(const Game& game, const Sitting& sitting) {
    const std::string saved = to_saved_game(game);
    if ((!sitting.path.empty() && try_autosave(saved, sitting.path + ".autosave", sitting)) ||
        try_autosave(saved, "sudoku.autosave", sitting)) {
        return true;
    }
    sitting.note(fmt::format("copy these lines into a file to keep your game:\n{}", text::trim_end(saved)));
    return false;
}

std::string as_path(std::string_view line) {
    std::string_view path = text::trim(line);
    if (path.size() > 1 && path.front() == path.back() && (path.front() == '\'' || path.front() == '"')) {
        path = path.substr(1, path.size() - 2);
    }
    const char* const home = std::getenv("HOME"); // NOLINT(concurrency-mt-unsafe): nothing sets the environment
    return home != nullptr && path.starts_with("~/") ? home + std::string{path.substr(1)} : std::string{path};
}

bool is_file(const std::string& path) {
    std::error_code ignored;
    return files::is_regular_file(path, ignored);
}

} // namespace forage::sudoku::detail
