#include <forage/bus/formats.hpp>
#include <forage/text/numbers.hpp>

#include <fmt/core.h>

#include <utility>

namespace forage::bus {
namespace {

constexpr std::size_t max_stops = 20'000'000;

std::int64_t read_column(text::Table& table, std::size_t column, std::string_view name) {
    const auto number = text::parse_whole(table.number(column));
    if (!number || (column == 0 && *number < 0)) {
        throw table.error(fmt::format("the {} must be a whole number{}, not {}", name, column == 0 ? " from 0" : "",
                                      text::excerpt(table[column])),
                          column);
    }
    return *number;
}

} // namespace

Timetable read_timetable(text::LineReader& lines, std::optional<Time> period, const text::TableOptions& options) {
    text::Table table{
        lines,
        {{"time", "t step timestep tick", "", true}, {"row", "r", "y", true}, {"col", "column c", "x", true}},
        options};
    // Only with y first do the order of the fields and the usual meaning of the names agree.
    if (options.columns.empty() && table.role(1) == "y" && table.role(2) == "x" && table.place(2) < table.place(1)) {
        throw text::InputError(lines.source(), table.header().line,
                               "x and y could each be the row or the column; name them row and col, or use --columns");
    }
    std::vector<Moment> stops;
    while (table.next()) {
        if (stops.size() == max_stops) {
            throw table.error(fmt::format("the timetable is longer than the limit of {} rows", max_stops));
        }
        stops.push_back({read_column(table, 0, "time"), {read_column(table, 1, "row"), read_column(table, 2, "col")}});
    }
    if (stops.empty()) {
        throw text::InputError(lines.source(), "the timetable has no rows of time,row,col");
    }
    return Timetable{std::move(stops), period};
}

} // namespace forage::bus
