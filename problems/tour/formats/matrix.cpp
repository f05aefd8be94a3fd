// A matrix as a spreadsheet or `graph matrix` saves it, with names or with none, or as a benchmark has it.

#include <forage/text/numbers.hpp>
#include <forage/tour/formats/number_reader.hpp>
#include <forage/tour/formats/readers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace forage::tour::detail {
namespace {

/// CSV puts a `'` before text that a spreadsheet would take for a formula.
std::string name_in(std::string_view cell) {
    return std::string{cell.substr(cell.starts_with('\'') && cell.find_first_of("=+-@", 1) == 1 ? 1 : 0)};
}

/// The corner may say `km`, or `Distance (km)`.
std::string unit_in(std::string_view corner) {
    constexpr std::array units{"km", "m", "mi", "miles", "h", "hours", "min", "minutes", "s", "seconds"};
    const std::string lower = text::to_lower(corner);
    const auto* const unit = std::ranges::find_if(
        units, [&](const std::string& one) { return lower == one || lower.ends_with('(' + one + ')'); });
    return unit == units.end() ? "" : *unit;
}

/// Reads the current row's costs to all the stops, which start in `first_field`.
std::vector<double> read_costs(text::Table& table, const std::vector<Stop>& stops, std::size_t from,
                               std::size_t first_field) {
    const std::size_t filled = text::without_empty_end(table.fields()).size();
    const std::size_t end = first_field + stops.size();
    // Editors trim the tabs at the end of a line.
    const bool is_short = table.fields().size() < end && table.separator() != text::Separator::tab;
    if (is_short || filled > end) {
        throw table.error(filled > first_field + max_stops
                              ? too_many_stops()
                              : fmt::format("the row has {} costs, and needs {}",
                                            (is_short ? table.fields().size() : filled) - first_field, stops.size()));
    }
    std::vector<double> costs(stops.size());
    for (std::size_t to = 0; to < stops.size(); ++to) {
        const auto error = [&](std::string_view cause) { return table.error(cause, first_field + to); };
        costs[to] = read_cost(table.number(first_field + to), stops[from], stops[to], error);
    }
    return costs;
}

} // namespace

InstanceFile read_named_matrix(text::LineReader& lines, const MatrixLayout& layout) {
    auto table = text::Table::cells(lines);
    while (table.next() && table.line_number() < layout.header_line) {
    }
    InstanceFile file{.unit = layout.has_corner ? unit_in(table[layout.side]) : ""};
    std::vector<Stop>& stops = file.instance.stops;
    // Rows may come in any order, and those of a repeated name in the order of its columns.
    std::multimap<std::string, std::size_t> awaited;
    const std::size_t end = text::without_empty_end(table.fields()).size();
    for (std::size_t field = layout.side + (layout.has_corner ? 1 : 0); field < end; ++field) {
        if (table[field].empty() || stops.size() == max_stops) {
            throw table.error(table[field].empty() ? "this column has no name" : too_many_stops(), field);
        }
        awaited.emplace(name_in(table[field]), stops.size());
        stops.push_back({.name = name_in(table[field])});
    }
    file.instance.costs.resize(stops.size());
    while (table.next()) {
        const std::string name = name_in(table[layout.side]);
        if (!awaited.contains(name)) {
            const bool is_known = std::ranges::count(stops, name, &Stop::name) > 0;
            throw table.error(text::excerpt(name) + (is_known ? " has a row already" : " has a row but no column"),
                              layout.side);
        }
        const std::size_t from = awaited.extract(awaited.lower_bound(name)).mapped();
        file.instance.costs[from] = read_costs(table, stops, from, layout.side + 1);
    }
    if (!awaited.empty()) {
        throw text::InputError{lines.source(), layout.header_line,
                               text::excerpt(awaited.begin()->first) + " has a column but no row"};
    }
    return file;
}

/// Only its shape and its diagonal tell a bare matrix from other rows of numbers.
Instance read_bare_matrix(text::LineReader& lines) {
    constexpr std::string_view or_else = "; a table of stops needs a header such as name,x,y, or --columns";
    auto table = text::Table::cells(lines);
    Instance instance;
    std::optional<double> diagonal;
    std::size_t widest = 0;
    for (std::size_t from = 0; table.next(); ++from) {
        if (from == 0) {
            instance.stops = numbered_stops(std::min(table.fields().size(), max_stops), 0);
            diagonal = text::parse_real(table.number(0));
        }
        if (from == instance.stops.size()) {
            throw table.error(fmt::format("a matrix of {0} columns has {0} rows{1}", from, or_else));
        }
        if (text::parse_real(table.number(from)) != diagonal) {
            throw table.error(fmt::format("a bare matrix has one value all down its diagonal{}", or_else), from);
        }
        instance.costs.push_back(read_costs(table, instance.stops, from, 0));
        widest = std::max(widest, text::without_empty_end(table.fields()).size());
    }
    const std::size_t count = instance.costs.size();
    if (widest > count) {
        throw text::InputError{lines.source(),
                               fmt::format("the matrix has {} columns but {} rows{}", widest, count, or_else)};
    }
    instance.stops.resize(count);
    std::ranges::for_each(instance.costs, [count](std::vector<double>& row) { row.resize(count); });
    return instance;
}

/// The benchmarks for time windows have a count, rows of costs that may wrap, and perhaps a window for each stop.
Instance read_counted_matrix(text::LineReader& lines) {
    NumberReader numbers{lines};
    const std::size_t count = read_count(lines, numbers.word("the number of stops"));
    Instance instance{numbered_stops(count, 0)};
    // A row may go on over several lines, but one that ends within a line shows that a number is missing or spare.
    const auto end_row = [&](std::string_view row, std::size_t length) {
        if (numbers.has_more_in_line()) {
            throw numbers.error(fmt::format(
                "{} has its {} numbers here, but the line goes on; under a count, write inf for an empty cell", row,
                length));
        }
    };
    for (std::size_t from = 0; from < count; ++from) {
        std::ranges::transform(instance.stops, instance.costs.emplace_back(count).begin(),
                               [&](const Stop& to) { return numbers.cost(instance.stops[from], to); });
        end_row(fmt::format("the row of stop {}", from), count);
    }
    if (!numbers.has_more()) {
        return instance;
    }
    for (Stop& stop : instance.stops) {
        stop.opens = numbers.number("the opening time of stop " + stop.name);
        stop.closes = numbers.number("the closing time of stop " + stop.name);
        end_row("the window of stop " + stop.name, 2);
        if (stop.closes < stop.opens) {
            throw numbers.error(
                fmt::format("stop {} closes at {}, before it opens at {}", stop.name, stop.closes, stop.opens));
        }
    }
    if (numbers.has_more()) {
        throw numbers.error(fmt::format("{} follows the last window", text::excerpt(numbers.word("its end"))));
    }
    return instance;
}

} // namespace forage::tour::detail
