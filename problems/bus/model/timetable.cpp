#include <forage/bus/timetable.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <tuple>

namespace forage::bus {

Timetable::Timetable(std::vector<Moment> stops, std::optional<Time> period)
    : stops_(std::move(stops)), period_(period) {
    if (period_.value_or(1) < 1) {
        throw std::invalid_argument("the period of a timetable must be at least 1");
    }
    if (std::ranges::any_of(stops_, [](const Moment& stop) { return stop.time < 0; })) {
        throw std::invalid_argument("a timetable cannot have a negative time");
    }
    std::ranges::sort(stops_, {},
                      [this](const Moment& stop) { return std::tuple{phase(stop.time), stop.position, stop.time}; });
}

bool Timetable::serves(const Moment& moment) const {
    const auto key = [this](const Moment& stop) { return Moment{phase(stop.time), stop.position}; };
    const auto first = std::ranges::lower_bound(stops_, key(moment), {}, key);
    return first != stops_.end() && key(*first) == key(moment) && first->time <= moment.time;
}

std::vector<Position> Timetable::places_at(Time time) const {
    std::vector<Position> places;
    const auto key = [this](const Moment& stop) { return phase(stop.time); };
    for (const Moment& stop : std::ranges::equal_range(stops_, phase(time), {}, key)) {
        if (stop.time <= time && (places.empty() || places.back() != stop.position)) {
            places.push_back(stop.position);
        }
    }
    return places;
}

std::optional<Time> Timetable::next_call(const Moment& stop, Time earliest) const {
    if (stop.time >= earliest) {
        return stop.time;
    }
    if (!period_) {
        return std::nullopt;
    }
    const Time wait = phase(*period_ - phase(earliest - stop.time));
    return earliest + std::min(wait, std::numeric_limits<Time>::max() - earliest);
}

Time Timetable::last_time() const {
    if (stops_.empty()) {
        return 0;
    }
    return period_ ? std::numeric_limits<Time>::max() : stops_.back().time;
}

} // namespace forage::bus
