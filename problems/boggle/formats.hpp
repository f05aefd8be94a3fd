#pragma once

#include <forage/boggle/board.hpp>
#include <forage/boggle/dictionary.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace forage::boggle {

/// A format says what the text of a board cannot say for itself.
struct BoardFormat {
    std::optional<Size> size{}; ///< One line of tiles that is not square needs it. Otherwise it is checked.
    bool q_is_qu = false;       ///< Read the tile `q` as `qu`.
};

inline constexpr std::size_t max_board_bytes = std::size_t{64} << 20U;

/// Reads a board in any spelling that docs/boggle.md lists. Throws text::InputError.
[[nodiscard]] Board read_board(std::string_view text, const BoardFormat& format = {});

/// Reads a word list, a word a line. Flags or a number may follow: `cat/S`, `cat 12`. Throws text::InputError.
[[nodiscard]] Dictionary read_dictionary(std::string_view text, WordRules rules = {});

namespace detail {

/// Reads `ROWSxCOLS`. Throws text::InputError.
[[nodiscard]] Size parse_size(std::string_view text);

} // namespace detail
} // namespace forage::boggle
