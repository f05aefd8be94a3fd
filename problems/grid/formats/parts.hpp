#pragma once

// The command uses these parts of the readers. This header is private to the library.

#include <string>
#include <string_view>

namespace forage::grid::detail {

/// Reads the cost of a cell, which is 0 for `inf`. Throws text::InputError.
[[nodiscard]] double parse_cost(std::string_view written);

/// Returns false for a scenario's version, a comment and a row of empty fields. The first row sets `map_name`. Throws
/// text::InputError for an unknown version, and for a row that names another map.
[[nodiscard]] bool is_query(std::string_view line, std::string& map_name);

} // namespace forage::grid::detail
