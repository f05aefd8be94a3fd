#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace forage::plugin {

/// `--replay` draws this beneath the states of a problem that has `map_position`. Either function may be empty.
struct Scenery {
    std::int64_t rows = 0; ///< The terrain has this many rows, counted from 0.
    std::int64_t cols = 0; ///< The terrain has this many columns, counted from 0.
    /// Returns the cost of a cell, by which it is shaded. A wall has 0.
    std::function<double(std::int64_t row, std::int64_t col)> terrain{};
    /// Returns the row and column of each moving target, at the time that a path's cost stands for.
    std::function<std::vector<std::pair<std::int64_t, std::int64_t>>(double cost)> targets{};
    std::string target_name = "moving target"; ///< The legend calls a target this.
};

/// A state of the path that `Query::show_path` draws.
struct Waypoint {
    std::string label{};                                  ///< as the problem's `describe` gives it
    double cost = 0;                                      ///< so far
    std::optional<std::array<long double, 2>> position{}; ///< as `map_position` gives it
    std::string action{};                                 ///< of the step that leads here
    std::optional<double> heuristic{};
};

} // namespace forage::plugin
