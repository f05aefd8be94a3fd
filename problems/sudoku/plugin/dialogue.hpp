#pragma once

#include <forage/plugin/console.hpp>
#include <forage/sudoku/game.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace forage::sudoku::detail {

struct DialogueStyle {
    bool color = false;       ///< givens are green
    bool full_menu = false;   ///< the menu lists more than the classic five commands
    bool is_person = false;   ///< a person types and reads, so the dialogue need not be the one that scripts rely on
    std::size_t columns = 80; ///< a person's hints are wrapped to this width
};

/// A hint is one line, unless that is too wide for a person. Then each sentence, or each part of one up to a semicolon,
/// starts a line, so that a chain reads downwards link by link.
[[nodiscard]] std::string draw_hint(std::string_view technique, std::string_view reasoning, const DialogueStyle& style);

/// A square is a column letter and a row digit, in either order and case.
[[nodiscard]] std::optional<Position> parse_square(std::string_view name);

/// A move such as `b2=4`, `4 b2` or `b24` is returned as `b2 4`, and a square alone as it is. The square and the value
/// need not exist, so that the game can say which of them is wrong.
[[nodiscard]] std::optional<std::string> as_move(std::string_view line);

/// A person's command, such as `help` or `b2 4`, is returned as a script has it: `?` or `e b2 4`. Any other line is
/// returned as it is.
[[nodiscard]] std::string as_classic_command(std::string_view line);

/// A note is for the user, and stays out of the dialogue.
using NoteHandler = std::function<void(std::string_view)>;

enum class Quitting : std::uint8_t {
    done,      ///< The game is saved, or the player chose to leave without it.
    cancelled, ///< The player goes back to the game.
    input_ended,
};

/// A script is asked for a path until a save succeeds. A file that holds anything but this puzzle is kept as a backup.
Quitting quit_script(const Game& game, plugin::Console& console, const NoteHandler& note);

/// A person may also cancel or leave without saving, and is asked before anything but this puzzle is replaced.
/// `opened_path` is the file that the game came from, or empty. It is offered if a save would lose nothing of it.
Quitting quit_person(const Game& game, plugin::Console& console, const std::string& opened_path);

/// The path is taken as a shell would take it: without quotes around it, and with `~/` for the home folder.
std::optional<std::string> ask_for_path(plugin::Console& console, std::string_view question);

[[nodiscard]] bool is_file(const std::string& path);

/// A different file at `path` is kept as `path.1` or the next free number, which is returned. The new file has
/// no permission that `game_path` lacks, if that is a file.
std::optional<std::string> write_autosave(const std::string& path, std::string_view content,
                                          const std::string& game_path);

struct Opening {
    std::string path{};                 ///< the file that the game came from, or empty
    std::optional<std::string> typed{}; ///< a command that has been read already
};

/// Play ends when the player quits (true) or the input ends (false).
bool play(Game& game, plugin::Console& console, DialogueStyle style, Opening opening, const NoteHandler& note);

} // namespace forage::sudoku::detail
