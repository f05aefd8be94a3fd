#pragma once

#include <forage/bus/schedule.hpp>

#include <compare>
#include <optional>
#include <vector>

namespace forage::bus {

/// A moment is a place at a time: where the walker is, or where a bus can be boarded.
struct Moment {
    Time time = 0;
    Position position;

    friend constexpr auto operator<=>(const Moment&, const Moment&) = default;
};

/// A timetable lists the times and places at which a bus can be boarded.
class Timetable {
public:
    Timetable() = default;

    /// With a period, a stop also holds at every multiple of it later. Throws std::invalid_argument for a negative
    /// time or a period below 1.
    explicit Timetable(std::vector<Moment> stops, std::optional<Time> period = std::nullopt);

    /// Returns the stops as listed, in no particular order.
    [[nodiscard]] const std::vector<Moment>& stops() const { return stops_; }

    [[nodiscard]] bool serves(const Moment& moment) const;

    [[nodiscard]] std::vector<Position> places_at(Time time) const;

    /// Returns the first time from `earliest` on at which `stop` holds; the largest `Time` stands for any later one.
    [[nodiscard]] std::optional<Time> next_call(const Moment& stop, Time earliest) const;

    /// Returns the time of the last stop: the largest `Time` when stops repeat, and 0 when there are none.
    [[nodiscard]] Time last_time() const;

private:
    [[nodiscard]] Time phase(Time time) const { return period_ ? time % *period_ : time; }

    std::vector<Moment> stops_; // They are sorted by phase, position and time.
    std::optional<Time> period_;
};

} // namespace forage::bus
