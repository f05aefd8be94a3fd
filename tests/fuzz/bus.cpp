#include "targets.hpp"

#include <forage/bus/formats.hpp>

#include <array>
#include <limits>

namespace forage::fuzz {
namespace {

using text::LineReader;

void follow_schedule(std::string_view bytes) {
    const bus::Schedule schedule = bus::parse_schedule(bytes);
    for (const bus::Time time :
         std::array<bus::Time, 7>{0, 1, 2, 63, 1000, bus::Time{1} << 32U, std::numeric_limits<bus::Time>::max()}) {
        accepts([&] { return schedule(time); });
    }
}

void consult_timetable(std::string_view bytes) {
    auto lines = LineReader::from_string(bytes);
    const auto timetable =
        bus::read_timetable(lines, has_option(bytes, 0) ? std::optional<bus::Time>{60} : std::nullopt);
    for (const bus::Moment& stop : timetable.stops()) {
        require(timetable.serves(stop) && timetable.next_call(stop, 0), "a listed stop is served");
    }
}

const Targets bus_targets{{"bus-schedule", follow_schedule}, {"bus-timetable", consult_timetable}};

} // namespace
} // namespace forage::fuzz
