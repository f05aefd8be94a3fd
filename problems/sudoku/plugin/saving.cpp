// The game writes its files here, so that it destroys no other file.

#include <forage/sudoku/formats/scanner.hpp>
#include <forage/sudoku/plugin/dialogue.hpp>
#include <forage/sudoku/saved_game.hpp>
#include <forage/text/files.hpp>
#include <forage/text/lines.hpp>
#include <forage/text/strings.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <initializer_list>
#include <system_error>

namespace forage::sudoku::detail {
namespace {

/// The reader skips titles and comments, but a save would lose them.
bool has_writing(std::string_view line) {
    const auto is_writing = [](char character) {
        return character == '#' || character == '%' || (text::is_letter(character) && text::to_lower(character) != 'x');
    };
    return !saved_givens(line, 0) && (std::ranges::any_of(line, is_writing) || scan_line(line).kind == LineKind::title);
}

bool file_holds(const std::string& path, std::string_view content) {
    try {
        return text::read_text(path, content.size()) == content;
    } catch (const text::InputError&) {
        return false;
    }
}

bool is_taken(const std::string& name) {
    std::error_code ignored;
    return std::filesystem::exists(std::filesystem::symlink_status(name, ignored));
}

std::string first_free_name(const std::string& path) {
    for (int number = 1;; ++number) {
        if (std::string name = fmt::format("{}.{}", path, number); !is_taken(name)) {
            return name;
        }
    }
}

/// The old file gets its second name first, so that at no moment is it missing. Neither call replaces a file.
void write_keeping(const std::string& path, std::string_view content, const std::string& kept,
                   std::filesystem::perms at_most = std::filesystem::perms::all) {
    std::error_code error;
    std::filesystem::create_hard_link(std::filesystem::canonical(path), kept, error);
    if (error) {
        std::filesystem::copy_file(path, kept, error); // Some file systems have no links.
    }
    if (error) {
        throw std::system_error{error, fmt::format("cannot keep {} as {}", path, kept)};
    }
    try {
        text::write_atomically(path, content, at_most);
    } catch (const std::system_error&) {
        std::filesystem::remove(kept, error);
        throw;
    }
}

/// A save loses something if the path is a file that holds anything but a game of the same puzzle.
bool would_lose_content(const std::string& path, const Game& game) {
    constexpr std::size_t largest_board = std::size_t{64} << 10U;
    if (!is_file(path)) {
        return false;
    }
    try {
        // To the reader, a bare `-` is standard input.
        const std::string content = text::read_text(path == "-" ? "./-" : path, largest_board);
        auto lines = text::LineReader::from_string(content);
        while (const auto line = lines.next()) {
            if (has_writing(line->text)) {
                return true;
            }
        }
        if (content.empty()) {
            return false;
        }
        const OpenedGame held = read_game(content);
        return held.puzzle_count != 1 || held.game.givens() != game.givens();
    } catch (const text::InputError&) {
        return true;
    }
}

constexpr std::string_view save_question = "What file would you like to write your board to";

std::string as_path(std::string_view line) {
    std::string_view path = text::trim(line);
    if (path.size() > 1 && path.front() == path.back() && (path.front() == '\'' || path.front() == '"')) {
        path = path.substr(1, path.size() - 2);
    }
    const char* const home = std::getenv("HOME"); // NOLINT(concurrency-mt-unsafe): nothing sets the environment
    return home != nullptr && path.starts_with("~/") ? home + std::string{path.substr(1)} : std::string{path};
}

bool answer_is(std::string_view line, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, text::to_lower(text::trim(line))) != words.end();
}

/// The player is told how `write` went. The result is true if it succeeded.
bool report_save(plugin::Console& console, const std::function<void()>& write) {
    try {
        write();
    } catch (const std::system_error& error) {
        console.write(fmt::format("ERROR: {}\n", text::printable(error.what())));
        return false;
    }
    console.write("Board written successfully\n");
    return true;
}

/// A save is never compressed, so it would not suit the name of a `.gz` file.
bool may_be_offered(const std::string& path, const Game& game) {
    return is_file(path) && !text::to_lower(path).ends_with(".gz") && !would_lose_content(path, game);
}

std::string draw_quit_choices(const std::string& offered) {
    const std::string saving = offered.empty() ? "Type a file name to save the game."
                                               : fmt::format("Press Enter to save to {}, or type another file name.",
                                                             text::printable(offered));
    return fmt::format("{}\nType C to cancel and play on, or X to leave without saving.\n", saving);
}

} // namespace

Quitting quit_script(const Game& game, plugin::Console& console, const NoteHandler& note) {
    const auto write = [&](const std::string& path) {
        if (would_lose_content(path, game)) {
            const std::string kept = is_taken(path + ".bak") ? first_free_name(path + ".bak") : path + ".bak";
            write_keeping(path, to_saved_game(game), kept);
            note(fmt::format("{} held something other than this puzzle, and is kept as {}", path, kept));
        } else {
            text::write_atomically(path, to_saved_game(game));
        }
    };
    while (const auto path = ask_for_path(console, fmt::format("{}: ", save_question))) {
        if (path->empty()) {
            console.write("ERROR: A file name is needed\n");
        } else if (report_save(console, [&] { write(*path); })) {
            return Quitting::done;
        }
    }
    return Quitting::input_ended;
}

Quitting quit_person(const Game& game, plugin::Console& console, const std::string& opened_path) {
    const std::string offered = may_be_offered(opened_path, game) ? opened_path : "";
    const auto ask = [&](std::string_view question) {
        console.write(question);
        return console.read_line();
    };
    while (const auto line = ask(fmt::format("{}{}: ", draw_quit_choices(offered), save_question))) {
        if (answer_is(*line, {"c", "cancel"})) {
            return Quitting::cancelled;
        }
        if (answer_is(*line, {"x"})) {
            console.write("The game was not saved\n");
            return Quitting::done;
        }
        const std::string path = answer_is(*line, {"", "y", "yes"}) ? offered : as_path(*line);
        // Whoever types one of these wants no file of that name, and sees the choices again.
        if (path.empty() || answer_is(*line, {"n", "no", "q", "quit", "exit", "?", "help"})) {
            continue;
        }
        if (would_lose_content(path, game)) {
            const auto answer = ask(
                fmt::format("{} holds something other than this puzzle. Replace it (y/n)? ", text::printable(path)));
            if (!answer) {
                break;
            }
            if (!answer_is(*answer, {"y", "yes"})) {
                continue;
            }
        }
        if (report_save(console, [&] { text::write_atomically(path, to_saved_game(game)); })) {
            return Quitting::done;
        }
    }
    return Quitting::input_ended;
}

std::optional<std::string> ask_for_path(plugin::Console& console, std::string_view question) {
    console.write(question);
    const auto line = console.read_line();
    return line ? std::optional{as_path(*line)} : std::nullopt;
}

bool is_file(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

std::optional<std::string> write_autosave(const std::string& path, std::string_view content,
                                          const std::string& game_path) {
    std::error_code ignored; // The permissions are then unknown, which has every bit.
    const auto at_most = std::filesystem::status(game_path, ignored).permissions() | std::filesystem::perms::owner_all;
    if (!is_file(path) || file_holds(path, content)) {
        text::write_atomically(path, content, at_most);
        return std::nullopt;
    }
    std::string kept = first_free_name(path);
    write_keeping(path, content, kept, at_most);
    return kept;
}

} // namespace forage::sudoku::detail
