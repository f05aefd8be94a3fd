#pragma once

#include <forage/common/map.hpp>
#include <forage/common/position.hpp>
#include <forage/text/lines.hpp>

#include <string_view>

namespace forage {

/// Reads `ROW,COL`, perhaps in brackets. Throws text::InputError.
[[nodiscard]] Position parse_position(std::string_view written);

/// Reads a map or a maze, in any of the forms that docs/grid.md states. Throws text::InputError.
[[nodiscard]] Map read_map(text::LineReader& lines);

} // namespace forage
