#pragma once

// The game writes its files through these functions, so that it destroys no other file.

#include <forage/sudoku/game.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace forage::sudoku::detail {

/// The path names a regular file, perhaps through links.
[[nodiscard]] bool is_file(const std::string& path);

/// A save would lose something if the path is a file that holds anything but a game of the same puzzle.
[[nodiscard]] bool would_lose_content(const std::string& path, const Game& game);

/// The file at `path` is kept as `path.bak` or the next free `path.bak.N`, which is returned. A failure throws
/// `std::system_error`, and changes nothing.
std::string write_with_backup(const std::string& path, std::string_view content);

/// A different file at `path` is kept as `path.1` or the next free number, which is returned. The new file has
/// no permission that `game_path` lacks, if that is a file.
std::optional<std::string> write_autosave(const std::string& path, std::string_view content,
                                          const std::string& game_path);

} // namespace forage::sudoku::detail
