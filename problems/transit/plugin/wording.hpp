#pragma once

// The words that the text and the pictures share. All that they return is safe to print.

#include <forage/text/strings.hpp>
#include <forage/transit/journey.hpp>

#include <fmt/chrono.h>

namespace forage::transit::detail {

/// Writes `08:05`.
[[nodiscard]] inline std::string clock_words(const Feed& feed, Time time) {
    return feed.zone.format(time).substr(11, 5);
}

/// Writes `Monday 2 June 2014`.
[[nodiscard]] inline std::string day_words(Date day) {
    const std::tm date = fmt::gmtime(Time{day}.time_since_epoch().count());
    return fmt::format("{0:%A} {1} {0:%B %Y}", date, date.tm_mday);
}

/// Writes `Monday 2 June 2014, 08:05`.
[[nodiscard]] inline std::string moment_words(const Feed& feed, Time time) {
    return day_words(feed.zone.date_of(time)) + ", " + clock_words(feed, time);
}

/// Writes `40 s`, `12 min` or `1 h 5 min`.
[[nodiscard]] inline std::string duration_words(std::chrono::seconds duration) {
    if (duration.count() > 0 && duration.count() < 60) {
        return fmt::format("{} s", duration.count());
    }
    const auto minutes = (duration.count() + 30) / 60;
    if (minutes < 60) {
        return fmt::format("{} min", minutes);
    }
    return minutes % 60 == 0 ? fmt::format("{} h", minutes / 60)
                             : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

/// Writes a duration that agrees with the two times as they are shown, without their seconds.
[[nodiscard]] inline std::string interval_words(Time start, Time end) {
    using std::chrono::floor;
    using std::chrono::minutes;
    const std::chrono::seconds shown = floor<minutes>(end) - floor<minutes>(start);
    return duration_words(end - start < minutes{1} ? end - start : shown);
}

/// Writes `1 ride` or `2 rides`.
[[nodiscard]] inline std::string count_words(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// A platform is named with its station, unless its own name says as much. A stop without a name has its id.
[[nodiscard]] inline std::string stop_words(const Feed& feed, StopNumber stop) {
    const Stop& own = feed.stops[stop];
    const std::string station = own.station ? feed.stops[*own.station].name : "";
    if (own.name.empty()) {
        return text::printable(station.empty() ? own.id : station);
    }
    const bool says_as_much =
        own.name.find(station) != std::string::npos || station.find(own.name) != std::string::npos;
    return text::printable(says_as_much ? own.name : station + ", " + own.name);
}

/// Writes `54.01,-3.05`, or names the first of the stops.
[[nodiscard]] inline std::string site_words(const Feed& feed, const Site& site) {
    return site.place ? fmt::format("{},{}", site.place->latitude, site.place->longitude)
                      : stop_words(feed, site.front());
}

/// A leg starts and ends at a stop, or at the request's place.
[[nodiscard]] inline Site start_of(const Request& request, const Leg& leg) {
    return leg.from == no_stop ? request.from : Site{leg.from};
}

[[nodiscard]] inline Site end_of(const Request& request, const Leg& leg) {
    return leg.to == no_stop ? request.to : Site{leg.to};
}

/// A platform that has no place lies at its station.
[[nodiscard]] inline std::optional<Place> place_of(const Feed& feed, const Site& site) {
    if (site.place) {
        return site.place;
    }
    const Stop& own = feed.stops[site.front()];
    return own.place || !own.station ? own.place : feed.stops[*own.station].place;
}

/// Writes `ride 110 towards City`, `walk 120 m` or `change platforms`.
[[nodiscard]] inline std::string leg_words(const Feed& feed, const Request& request, const Leg& leg) {
    if (leg.trip) {
        const Trip& trip = feed.trips[*leg.trip];
        const std::string& route = feed.routes[trip.route];
        const std::string& headsign =
            leg.calls[0].headsign != 0 ? feed.headsigns[leg.calls[0].headsign] : trip.headsign;
        return fmt::format("{} {}{}towards {}", leg.stays_aboard ? "stay aboard for" : "ride", text::printable(route),
                           route.empty() ? "" : " ",
                           headsign.empty() ? stop_words(feed, feed.calls_of(trip).back().stop)
                                            : text::printable(headsign));
    }
    if (leg.from != no_stop && leg.to != no_stop && feed.stops[leg.from].station &&
        feed.stops[leg.from].station == feed.stops[leg.to].station) {
        return "change platforms";
    }
    const auto from = place_of(feed, start_of(request, leg));
    const auto to = place_of(feed, end_of(request, leg));
    const double metres = from && to ? metres_between(*from, *to) : 0;
    return metres < 1 ? "walk" : fmt::format("walk {:.0f} m", metres);
}

/// Writes the day, both times, the duration and the number of rides.
[[nodiscard]] inline std::string summary_words(const Feed& feed, const Journey& journey) {
    return fmt::format("{} to {}: {}, {}", moment_words(feed, journey.departure), clock_words(feed, journey.arrival),
                       interval_words(journey.departure, journey.arrival),
                       journey.rides() == 0 ? "on foot" : count_words(journey.rides(), "ride"));
}

} // namespace forage::transit::detail
