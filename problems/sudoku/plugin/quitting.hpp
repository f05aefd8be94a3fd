#pragma once

// This is the part of the dialogue that follows `Q`.

#include <forage/plugin/console.hpp>
#include <forage/sudoku/game.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace forage::sudoku::detail {

/// A note is for the user, and stays out of the dialogue.
using NoteHandler = std::function<void(std::string_view)>;

/// The questions after `Q` end in one of these ways.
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

} // namespace forage::sudoku::detail
