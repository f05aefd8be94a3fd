#pragma once

#include <forage/bus/chase.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>

namespace forage::bus::detail {

/// Calls `visit(column, text)` for each cell in reading order, the headings first.
void for_each_table_cell(const Chase& chase, const Walk& walk, auto&& visit) {
    // A timetable may have any number of buses, so it shows the calls at the stop where the walker boards.
    const bool shows_stop = chase.timetable.serves({walk.cost, walk.path.back()});
    const std::size_t buses = chase.schedules.size();
    visit(0, "time");
    visit(1, "walker");
    for (std::size_t bus = 0; bus < buses; ++bus) {
        visit(2 + bus, buses == 1 ? std::string{"bus"} : fmt::format("bus {}", bus + 1));
    }
    if (shows_stop) {
        visit(2 + buses, buses == 0 ? "bus" : "timetable");
    }
    const auto shown = [](Position at) { return fmt::format(FMT_COMPILE("{},{}"), at.row, at.col); };
    for (Time time = 0; time <= walk.cost; ++time) {
        visit(0, fmt::format_int{time}.c_str());
        visit(1, shown(walk.path[static_cast<std::size_t>(time)]));
        for (std::size_t bus = 0; bus < buses; ++bus) {
            visit(2 + bus, shown(chase.schedules[bus](time)));
        }
        if (shows_stop) {
            visit(2 + buses, chase.timetable.serves({time, walk.path.back()}) ? shown(walk.path.back()) : "-");
        }
    }
}

/// Writes a solved walk of `chase` as a table of time, walker and bus.
inline std::string format_table(const Chase& chase, const Walk& walk) {
    constexpr std::size_t column_gap = 2;
    std::vector<std::size_t> widths;
    for_each_table_cell(chase, walk, [&](std::size_t column, std::string_view cell) {
        widths.resize(std::max(widths.size(), column + 1));
        widths[column] = std::max(widths[column], cell.size());
    });
    std::string table;
    for_each_table_cell(chase, walk, [&](std::size_t column, std::string_view cell) {
        table.append(widths[column] - cell.size() + (column == 0 ? 0 : column_gap), ' ').append(cell);
        if (column + 1 == widths.size()) {
            table += '\n';
        }
    });
    return table;
}

} // namespace forage::bus::detail
