#pragma once

#include <forage/bus/schedule.hpp>
#include <forage/bus/timetable.hpp>
#include <forage/text/table.hpp>

#include <optional>
#include <string_view>

namespace forage::bus {

/// Reads a Python expression in `t` that gives `(row, col)`. Bad syntax throws text::InputError in `source`; so does
/// the schedule, naming the time, when it is asked for a time at which it has no value.
[[nodiscard]] Schedule parse_schedule(std::string_view written, std::string_view source = "schedule");

/// Reads rows of `time,row,col`, with or without a header. `period` is as for Timetable.
/// Throws text::InputError.
[[nodiscard]] Timetable read_timetable(text::LineReader& lines, std::optional<Time> period = std::nullopt,
                                       const text::TableOptions& options = {});

} // namespace forage::bus
