#pragma once

#include <forage/common/map.hpp>
#include <forage/grid/cost_map.hpp>
#include <forage/text/lines.hpp>

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace forage::grid {

struct Ends {
    Position from;
    Position to;
};

/// These costs are for cells as they are written, such as `{{"~", 5}, {"17", 0}}`. A cell that costs 0 is a wall.
using SymbolCosts = std::map<std::string, double, std::less<>>;

/// Reads a table of numbers, or rows of digits; 0 is a wall. It first drops `skip_rows` lines, and without that number
/// refuses a first row of 0, 1, 2 and so on, which may be a header. Throws text::InputError.
[[nodiscard]] CostMap read_costs(text::LineReader& lines, const SymbolCosts& symbols = {},
                                 std::optional<std::size_t> skip_rows = {});

/// A maze is a map that may mark its own ends.
class Maze {
public:
    /// Reads what `read_map` does, with `symbols` and `skip_rows` as in `read_costs`. Throws text::InputError.
    explicit Maze(text::LineReader& lines, const SymbolCosts& symbols = {}, std::optional<std::size_t> skip_rows = {});

    [[nodiscard]] const CostMap& costs() const& { return costs_; }
    [[nodiscard]] CostMap costs() && { return std::move(costs_); }

    /// Returns the one `S` or `A`. None, or a second, is a text::InputError.
    [[nodiscard]] Position start() const { return only(starts_, "start", "S or A"); }
    /// Returns the one `G`, `E` or `B`. None, or a second, is a text::InputError.
    [[nodiscard]] Position goal() const { return only(goals_, "goal", "G, E or B"); }

private:
    [[nodiscard]] Position only(const std::vector<std::size_t>& marks, const char* name, const char* letters) const;

    std::string source_;
    CostMap costs_;
    std::vector<std::size_t> starts_;
    std::vector<std::size_t> goals_;
};

/// Reads a row of a Moving AI scenario: `bucket map width height x y x y [length]`, where x is the column.
/// Tabs, blanks, commas or semicolons part the fields. Throws text::InputError, also when the row is for a map of
/// another size.
[[nodiscard]] Ends parse_scenario_row(std::string_view row, const Map& map);

/// Returns the map as rows of `.`, `#` and `~` for water, with a route of `*` from `A` to `B`.
[[nodiscard]] std::string draw_route(const Map& map, std::span<const Position> route);

} // namespace forage::grid
