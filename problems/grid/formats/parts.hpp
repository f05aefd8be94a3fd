#pragma once

// The command uses these parts of the readers. This header is private to the library.

#include <string>
#include <string_view>

namespace forage::grid::detail {

/// Reads the cost of a cell, which is 0 for `inf`. Throws text::InputError.
[[nodiscard]] double parse_cost(std::string_view written);

/// Sees a scenario's lines in order, for what no row can tell alone.
class ScenarioFilter {
public:
    /// Returns false for the version, a comment and a row of empty fields. Throws text::InputError for an unknown
    /// version, and for a row that names another map than the first did.
    [[nodiscard]] bool is_query(std::string_view line);

private:
    std::string map_name_;
};

} // namespace forage::grid::detail
