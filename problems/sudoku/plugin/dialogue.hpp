#pragma once

#include <forage/plugin/console.hpp>
#include <forage/sudoku/game.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace forage::sudoku::detail {

/// A sitting is one run of the game.
struct Sitting {
    plugin::Console& console;
    std::function<void(std::string_view)> note{}; ///< A note is for the user, and stays out of the dialogue.
    std::string path{};                           ///< The game came from this file, if from any.
    bool color = false;                           ///< Givens are green.
    bool full_menu = false;                       ///< The menu lists more than the classic five commands.
    bool is_person = false;                       ///< The dialogue need not be the one that scripts rely on.

    [[nodiscard]] std::optional<std::string> ask(std::string_view question) const {
        console.write(question);
        return console.read_line();
    }
};

/// Play ends when the player quits (true) or the input ends (false). `typed` is a command that has been read already.
bool play(Game& game, const Sitting& sitting, std::optional<std::string> typed = {});

/// If a hint is too wide, each sentence, or each part up to a semicolon, starts a line, so that a chain reads
/// downwards.
[[nodiscard]] std::string draw_hint(std::string_view technique, std::string_view reasoning, std::size_t columns);

enum class Quitting : std::uint8_t { done, cancelled, input_ended };

/// Asks for a path until a save succeeds. A person may also cancel, or leave without saving.
Quitting quit(const Game& game, const Sitting& sitting);

/// Returns false if no file could be written, and the game went into a note.
bool autosave(const Game& game, const Sitting& sitting);

/// The path is taken as a shell would take it: without quotes around it, and with `~/` for the home folder.
[[nodiscard]] std::string as_path(std::string_view line);

[[nodiscard]] bool is_file(const std::string& path);

} // namespace forage::sudoku::detail
